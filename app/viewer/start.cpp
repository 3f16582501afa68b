#include "app/viewer/start.hpp"

#include "app/input_files.hpp"
#include "core/error.hpp"
#include "media/image_writer.hpp"

namespace tt {
namespace {

/// Settings that cannot be read are reported once the window is there, when it notes its recent sources.
Handover fresh_start(const Arguments& arguments) {
  Settings settings;
  try {
    if (!arguments.unattended()) settings = change_settings([](Settings& /*settings*/) {});
  } catch (const Error&) {
    settings = {};
  }
  const Size size = settings.window.value_or(Size{});
  return {{.sources = arguments.sources,
           .preset = arguments.preset,
           .inspection = {.tool = settings.tool},
           .demo = arguments.demo},
          arguments.allowed_kernels,
          {0, 0, size.width, size.height},
          settings.panels};
}

void check_files(const Arguments& arguments) {
  if (!arguments.screenshot.empty()) {
    file_type_for(arguments.screenshot);
    InputFiles(arguments).refuse_as_output(arguments.screenshot, "--screenshot");
  }
  for (const Path& kernel : arguments.allowed_kernels) {
    if (std::error_code unreadable; !std::filesystem::exists(kernel, unreadable))
      throw Error("there is no {}; texeltap new-kernel writes one to start from", kernel.string());
  }
  std::vector<SourceSpec> all = arguments.sources;
  for (const auto& input : arguments.preset.needed_inputs()) all.push_back(SourceSpec::parse(input.second));
  for (const SourceSpec& source : all) {
    std::error_code unreadable;
    if (source.kind == SourceSpec::Kind::sequence) source.pictures();
    if (source.kind == SourceSpec::Kind::file && !std::filesystem::exists(source.name.text, unreadable)) source.load();
  }
}

}  // namespace

Handover starting_point(const Arguments& arguments) {
  const std::optional<Handover> handover = take_handover();
  check_files(arguments);
  return handover ? *handover : fresh_start(arguments);
}

}  // namespace tt
