#include "app/input_files.hpp"

#include <sys/stat.h>

#include "core/error.hpp"
#include "kernels/user/source.hpp"

namespace tt {

InputFiles::InputFiles(const std::vector<SourceSpec>& sources, const Preset& preset,
                       const std::optional<SourceName>& reference, const std::set<Path>& allowed_kernels) {
  for (const SourceSpec& source : sources) {
    if (source.kind == SourceSpec::Kind::sequence) {
      add_source(source.name, "a source");
    } else if (source.on_disk()) {
      add_file(source.name.text, "a source");
    }
  }
  for (const auto& [name, source] : preset.inputs) add_source(source, fmt::format("the input '{}'", name));
  if (reference) add_source(*reference, "the reference");
  for (const Stage& stage : preset.stack.stages) add_stage(stage, allowed_kernels);
}

InputFiles::InputFiles(const Arguments& arguments)
    : InputFiles(arguments.sources, arguments.preset, arguments.reference.name, arguments.allowed_kernels) {
  add_file(arguments.preset_file, "the preset");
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

void InputFiles::add_source(const SourceName& name, const std::string& role) try {
  const SourceSpec source = SourceSpec::parse(name);
  if (!source.on_disk()) return;
  for (const SourceSpec& file : source.kind == SourceSpec::Kind::sequence ? source.pictures() : std::vector{source})
    add_file(file.name.text, role);
} catch (const Error&) {
  add_file(name.text, role);  // Whatever loads it reports the error.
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
