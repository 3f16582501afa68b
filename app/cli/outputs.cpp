#include "app/cli/outputs.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// `out` with `number` in place of the "%d" or "%0Nd" in its file name, if it has one. Any other '%' is just a letter.
std::optional<Path> numbered(const Path& out, std::size_t number) {
  std::string name = out.filename().string();
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::string field = name.substr(at, 4);
    const bool padded = field.size() == 4 && field[1] == '0' &&
                        std::isdigit(static_cast<unsigned char>(field[2])) != 0 && field[3] == 'd';
    if (!padded && !field.starts_with("%d")) continue;
    return out.parent_path() /
           name.replace(at, padded ? 4 : 2, fmt::format("{:0{}}", number, padded ? field[2] - '0' : 1));
  }
  return std::nullopt;
}

Path name_in_folder(const SourceSpec& source) {
  if (source.kind == SourceSpec::Kind::file) return Path(source.text).filename();
  return (source.pattern.empty() ? source.text.substr(0, source.text.find(':')) : source.pattern) + ".png";
}

Path identity(const Path& path) {
  std::error_code unreadable;
  const Path real = fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
  return unreadable ? path : real;
}

void check_names(const std::vector<Output>& outputs, const Arguments& arguments) {
  std::set<Path> read;
  for (const SourceSpec& source : arguments.sources) read.insert(identity(source.text));
  for (const auto& input : arguments.preset.needed_inputs()) read.insert(identity(input.second));
  std::set<Path> written;
  for (const Output& output : outputs) {
    file_type_for(output.path, arguments.depth);
    const Path path = identity(output.path);
    if (read.contains(path))
      throw UsageError("{} is a source, and would be written over; choose another -o", output.path.string());
    if (!written.insert(path).second) {
      throw UsageError("two results would be written to {}; give -o a folder, or a pattern with %04d",
                       output.path.string());
    }
  }
}

}  // namespace

std::vector<Output> list_outputs(const Arguments& arguments) {
  const Path out = arguments.output;
  std::error_code unreadable;
  const bool folder = arguments.output.ends_with('/') || fs::is_directory(out, unreadable);
  const bool pattern = !folder && !fs::exists(out, unreadable) && numbered(out, 0);

  std::vector<Output> outputs;
  for (const SourceSpec& source : arguments.sources) {
    const bool moving = source.kind == SourceSpec::Kind::scene;
    if (moving && (folder || pattern) && !arguments.frames)
      throw UsageError("{} never ends; give --frames", source.text);
    for (int frame = 0; frame < (moving && (folder || pattern) ? arguments.frames.value_or(1) : 1); ++frame) {
      Path path = pattern ? numbered(out, outputs.size()).value_or(out) : out;
      if (folder) path /= moving ? Path(fmt::format("scene-{:04}.png", frame)) : name_in_folder(source);
      outputs.push_back({source, frame, path});
    }
  }
  check_names(outputs, arguments);
  return outputs;
}

}  // namespace tt
