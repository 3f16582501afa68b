#include "app/session/document/replacement.hpp"

#include "core/error.hpp"
#include "library/preset_file.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

std::optional<std::string> role_in(const Document& document, const Path& path) {
  std::set<Path> built_kernels;
  for (const Stage& stage : document.preset.stack.stages) {
    if (stage.filter->program) built_kernels.insert(real_path(stage.filter->file));
  }
  return files_read_by(document, built_kernels).role_of(path);
}

std::string part_names(const Picture& picture) {
  constexpr long long most_named = 3;
  std::string names = picture.parts.name(0);
  for (long long part = 1; part < std::min(picture.parts.count, most_named); ++part)
    names += ", " + picture.parts.name(part);
  return picture.parts.count > most_named ? names + ", ..." : names;
}

std::string preset_text(const Path& path) try {
  const std::optional<Preset> preset = preset_in_file(path);
  if (!preset) return {};
  const std::size_t stages = preset->stack.stages.size();
  return fmt::format("preset of {} stage{}", stages, stages == 1 ? "" : "s");
} catch (const Error&) {
  return {};
}

std::optional<Picture> picture_in(const Path& path) try {
  return is_picture_file(path) ? std::optional(load_picture(path)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

InputFiles files_read_by(const Document& document, const std::set<Path>& allowed_kernels) {
  InputFiles files(document.preset, allowed_kernels);
  for (const Source& source : document.sources) {
    files.add_source(source, "a source");
    for (const Overlay& overlay : source.overlays) files.add_source(overlay.source, "an overlay");
  }
  for (const Pane& pane : document.panes) {
    if (pane.reference) files.add_source(*pane.reference, "the reference");
  }
  return files;
}

Replacement Replacement::of(const Path& path, const Document& document) {
  Replacement replacement{path};
  const std::optional<Picture> picture = picture_in(path);
  const std::string preset = preset_text(path);
  if (picture && picture->parts.count > 1) {
    replacement.warning = fmt::format("All {} pictures in it ({}) will be lost. The new file holds only one.",
                                      picture->parts.count, part_names(*picture));
    replacement.surprising = true;
  } else if (picture) {
    replacement.warning = fmt::format("Its {} picture{} will be lost.", name_of(picture->frame.desc),
                                      preset.empty() ? "" : " and its " + preset);
  } else {
    replacement.warning = fmt::format("Its {} will be lost.", preset.empty() ? "contents" : preset);
  }
  if (const auto role = role_in(document, path)) {
    replacement.warning += fmt::format("\nThis window reads the file: it is {}.", *role);
    replacement.surprising = true;
  }
  return replacement;
}

}  // namespace tt
