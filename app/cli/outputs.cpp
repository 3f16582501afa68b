#include "app/cli/outputs.hpp"

#include <map>
#include <set>

#include "core/error.hpp"
#include "media/image_writer.hpp"
#include "media/numbered_name.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// For a source whose own format is not written, one that loses nothing.
std::string extension_for(const SourceSpec& source) {
  if (source.reading.raw) return is_float(source.reading.raw->sample) ? ".npy" : ".png";
  if (writable_type(source.name.text)) return Path(source.name.text).extension().string();
  return lowercase_extension(source.name.text) == ".hdr" ? ".exr" : ".png";
}

/// A dump named "frame.0001" keeps its number.
std::string stem_for(const SourceSpec& source, int frame) {
  const std::string& text = source.name.text;
  if (source.kind == SourceSpec::Kind::scene) return fmt::format("scene-{:04}", frame);
  if (source.kind != SourceSpec::Kind::file)
    return source.pattern.empty() ? text.substr(0, text.find(':')) : source.pattern;
  const bool numbered = lowercase_extension(text).find_first_not_of(".0123456789") == std::string::npos;
  return (numbered ? Path(text).filename() : Path(text).stem()).string();
}

/// A name with no extension can only mean a folder, if there is more than one source.
bool is_folder(const Arguments& arguments) {
  const Path out = arguments.output;
  std::error_code unreadable;
  return arguments.output.ends_with('/') || fs::is_directory(out, unreadable) ||
         (arguments.sources.size() > 1 && !out.empty() && !out.has_extension() && !NumberedName::parse(out));
}

Path identity(const Path& path) {
  std::error_code unreadable;
  const Path real = fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
  return unreadable ? path : real;
}

void check_names(const std::vector<Output>& outputs, const Arguments& arguments) {
  std::set<Path> read;
  for (const SourceSpec& source : arguments.sources) read.insert(identity(source.name.text));
  for (const auto& input : arguments.preset.needed_inputs()) read.insert(identity(input.second.text));
  std::map<Path, const Output*> written;
  for (const Output& output : outputs) {
    file_type_for(output.path, arguments.depth);
    const Path path = identity(output.path);
    if (read.contains(path))
      throw UsageError("{} is a source, and would be written over; choose another -o", output.path.string());
    if (const auto [first, is_new] = written.emplace(path, &output); !is_new) {
      throw UsageError("two results, of {} and {}, would be written to {}; give -o a folder, or a pattern with %04d",
                       first->second->source.name.text, output.source.name.text, output.path.string());
    }
  }
}

}  // namespace

std::vector<Output> list_outputs(const Arguments& arguments) {
  const Path out = arguments.output;
  const bool folder = is_folder(arguments);
  const auto pattern = folder ? std::nullopt : NumberedName::parse(out);
  if (!folder && !arguments.extension.empty())
    throw UsageError("--format is for a folder; a file's name gives its format");

  std::vector<Output> outputs;
  for (const SourceSpec& source : arguments.sources) {
    const bool moving = source.kind == SourceSpec::Kind::scene;
    if (moving && (folder || pattern) && !arguments.frames)
      throw UsageError("{} never ends; give --frames", source.name.text);
    for (int frame = 0; frame < (moving && (folder || pattern) ? arguments.frames.value_or(1) : 1); ++frame) {
      Path path = pattern ? pattern->with(std::ssize(outputs)) : out;
      if (folder)
        path /= stem_for(source, frame) + (arguments.extension.empty() ? extension_for(source) : arguments.extension);
      outputs.push_back({source, frame, path});
    }
  }
  check_names(outputs, arguments);
  return outputs;
}

void make_output_folder(const Arguments& arguments) {
  if (std::error_code error; is_folder(arguments) && !fs::create_directories(arguments.output, error) && error)
    throw Error("cannot make the folder {}: {}", arguments.output, error.message());
}

}  // namespace tt
