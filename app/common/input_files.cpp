#include "app/common/input_files.hpp"

#include <sys/stat.h>

#include "core/error.hpp"
#include "kernels/user/source.hpp"
#include "media/sources/playlist.hpp"

namespace tt {

InputFiles::InputFiles(const Preset& preset, const std::set<Path>& allowed_kernels) {
  for (const auto& [name, source] : preset.inputs) add_source(source, fmt::format("the input '{}'", name));
  for (const Stage& stage : preset.stack.stages) add_stage(stage, allowed_kernels);
}

std::optional<std::string> InputFiles::role_of(const Path& path) const {
  const auto found = roles_.find(identity_of(path));
  return found == roles_.end() ? std::nullopt : std::optional(found->second);
}

void InputFiles::refuse_as_output(const Path& output, std::string_view flag) const {
  if (const auto role = role_of(output))
    throw UsageError("{} is {}, and would be overwritten; choose another {}", output.string(), *role, flag);
}

InputFiles::Identity InputFiles::identity_of(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return real_path(path);
  return std::pair(status.st_dev, status.st_ino);
}

void InputFiles::add_file(const Path& path, const std::string& role) {
  if (!path.empty()) roles_.emplace(identity_of(path), role);
}

void InputFiles::add_source(const SourceSpec& source, const std::string& role) try {
  if (!source.on_disk()) return;
  const std::string& name = source.name.text;
  if (source.kind != SourceSpec::Kind::sequence) add_file(name, role);
  if (source.kind == SourceSpec::Kind::sequence) {
    for (const SourceSpec& file : source.pictures()) add_file(file.name.text, role);
  } else if (source.kind == SourceSpec::Kind::video) {
    for (const Path& file : files_in_playlist(name)) add_file(file, "in the playlist " + name);
  }
} catch (const Error&) {
  return;  // Whatever loads it reports the error.
}

void InputFiles::add_source(const SourceName& name, const std::string& role) try {
  for (const SourceSpec& source : list_sources(name)) add_source(source, role);
} catch (const Error&) {
  add_file(name.text, role);
}

void InputFiles::add_stage(const Stage& stage, const std::set<Path>& allowed_kernels) {
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    if (stage.filter->params[i].kind == ParamKind::file)
      add_file(std::get<std::string>(stage.values[i]), fmt::format("a file that the stage '{}' reads", stage.name));
  }
  const Path kernel = stage.filter->file;
  add_file(kernel, "a kernel file");
  if (kernel.empty() || !allowed_kernels.contains(real_path(kernel))) return;
  try {
    rtc::KernelSource::read(kernel, [&](const Path& path) { add_file(path, "included by " + kernel.string()); });
  } catch (const Error&) {
    return;  // Building it reports the error, and reads no further than this did.
  }
}

}  // namespace tt
