#include "app/cli/commands/view.hpp"

#include "app/desktop/desktop.hpp"
#include "app/host/offscreen.hpp"
#include "app/session/document/document_json.hpp"
#include "app/web/served.hpp"
#include "core/error.hpp"
#include "interop/share/viewer_process.hpp"
#include "media/image_writer.hpp"

namespace tt {
namespace {

Document document_of(const Arguments& arguments, Tool tool) {
  Document document = Document::of(arguments.sources, arguments.preset, arguments.stack_given);
  document.inspection.tool = tool;
  document.demo = arguments.demo;
  if (!arguments.workspace.empty()) {
    const Document given = std::exchange(document, load_workspace(arguments.workspace));
    if (!arguments.given.empty()) apply_edit(document, edit::OpenSources{arguments.sources, false});
    if (arguments.stack_given) document.preset = given.preset;
  }
  for (const auto& [source, overlay] : arguments.overlays) apply_edit(document, edit::AddOverlay{source, overlay});
  if (!arguments.reference.name.text.empty()) apply_edit(document, edit::SetReference{arguments.reference.name});
  if (arguments.grid && document.panes.size() == 1) apply_edit(document, edit::Tile{});
  return document;
}

/// Settings that cannot be read are reported once the window is there, when it notes its recent sources.
Handover fresh_start(const Arguments& arguments) {
  Settings settings;
  try {
    if (!arguments.unattended()) settings = change_settings([](Settings& /*settings*/) {});
  } catch (const Error&) {
    settings = {};
  }
  const Size size = settings.window.value_or(Size{});
  return {document_of(arguments, settings.tool),
          arguments.allowed_kernels,
          {0, 0, size.width, size.height},
          settings.panels};
}

void check_files(const Arguments& arguments, const Document& document) {
  if (!arguments.screenshot.empty()) {
    file_type_for(arguments.screenshot);
    input_files(arguments).refuse_as_output(arguments.screenshot, "--screenshot");
    files_read_by(document, arguments.allowed_kernels).refuse_as_output(arguments.screenshot, "--screenshot");
  }
  for (const Path& kernel : arguments.allowed_kernels) {
    if (std::error_code unreadable; !std::filesystem::exists(kernel, unreadable))
      throw Error("there is no {}; texeltap new-kernel writes one to start from", kernel.string());
  }
  std::vector<SourceSpec> all = arguments.sources;
  for (const auto& input : arguments.preset.needed_inputs()) all.push_back(SourceSpec::parse(input.second));
  for (const auto& overlay : arguments.overlays) all.push_back(SourceSpec::parse(overlay.second.source));
  for (const SourceSpec& source : all) {
    std::error_code unreadable;
    if (source.kind == SourceSpec::Kind::sequence) source.pictures();
    if (source.kind == SourceSpec::Kind::file && !std::filesystem::exists(source.name.text, unreadable)) source.load();
  }
}

std::unique_ptr<GuiHost> make_host(const SessionOptions& options, const Handover& start, std::optional<Size> size) {
  if (start.service) return web::make_served_host(options, start, *start.service);
  if (options.unattended() && !share::has_display()) return std::make_unique<OffscreenHost>(options, start, size);
  return make_desktop_host(options, start, size);
}

}  // namespace

void run_view(const Arguments& arguments, const Pilot& pilot) {
  std::optional<Handover> start = take_handover();
  if (!start) start = fresh_start(arguments);
  check_files(arguments, start->document);
  if (arguments.command == Arguments::Subcommand::serve) start->service = web::open_service(arguments.endpoint);
  const SessionOptions options{arguments.mode, arguments.capture_consent, arguments.given, arguments.frames,
                               arguments.screenshot};
  run_hosted(options, *start, pilot, [&] { return make_host(options, *start, arguments.window_size); });
}

}  // namespace tt
