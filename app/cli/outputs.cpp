#include "app/cli/outputs.hpp"

#include "app/cli/output_conflicts.hpp"
#include "app/moving_sources.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// For a source whose own format is not written, one that loses nothing.
std::string extension_for(const SourceSpec& source) {
  if (source.kind == SourceSpec::Kind::video && !is_video_name(source.name.text)) return ".mp4";
  if (source.reading.raw) return is_float(source.reading.raw->sample) ? ".npy" : ".png";
  if (writable_type(source.name.text) || is_video_name(source.name.text))
    return Path(source.name.text).extension().string();
  return lowercase_extension(source.name.text) == ".hdr" ? ".exr" : ".png";
}

/// A dump named "frame.0001" keeps its number.
std::string stem_for(const SourceSpec& source) {
  const std::string& text = source.name.text;
  if (source.kind == SourceSpec::Kind::sequence) return "frame";
  if (!source.on_disk()) return source.pattern.empty() ? text.substr(0, text.find(':')) : source.pattern;
  const bool numbered = lowercase_extension(text).find_first_not_of(".0123456789") == std::string::npos;
  return (numbered ? Path(text).filename() : Path(text).stem()).string();
}

/// A name with no extension can only mean a folder, if there may be more than one picture.
bool is_folder(const Arguments& arguments) {
  const Path out = arguments.output;
  std::error_code unreadable;
  return arguments.output.ends_with('/') || fs::is_directory(out, unreadable) ||
         ((arguments.sources.size() > 1 || arguments.sources[0].moves()) && !out.empty() && !out.has_extension() &&
          !NumberedName::parse(out));
}

/// `lead` is what makes the output move, if anything does.
void check_kind(const Output& output, const std::optional<SourceSpec>& lead, const Arguments& arguments) {
  if (output.numbered || !output.is_clip()) {
    file_type_for(output.path, arguments.depth);
  } else if (arguments.depth && is_float(*arguments.depth)) {
    throw UsageError("a video cannot hold {}; u8 gives it 8 bits, and u16 10", name_of(*arguments.depth));
  }
  if (!output.is_clip()) return;
  if (!lead) {
    throw UsageError("{} does not move, so it makes no video; name numbered pictures with a pattern such as %04d.png",
                     output.source.name.text);
  }
  if (lead->endless() && !arguments.frames) throw UsageError("{} never ends; give --frames", lead->name.text);
}

Output output_in_folder(const SourceSpec& source, const Arguments& arguments) {
  const std::string extension = arguments.extension.empty() ? extension_for(source) : arguments.extension;
  Output output{source, Path(arguments.output) / (stem_for(source) + extension)};
  if (source.moves() && !output.is_clip())
    output.numbered.emplace(arguments.output, stem_for(source) + '-', 4, extension);
  return output;
}

}  // namespace

Path Output::write(const Path& file, std::string_view bytes) const {
  if (!replaces) return write_new_file(file, bytes);
  write_file(file, bytes);
  return file;
}

bool name_is_taken(const Path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

std::string renamed_message(const Path& wanted, const Path& written) {
  return fmt::format("{} has appeared since the start and is kept; the result is in {}", wanted.string(),
                     written.string());
}

Encoding Encoding::of(const Path& path, const ImageDesc& result, std::optional<Sample> depth) {
  Encoding encoding{file_type_for(path), depth.value_or(result.format.sample)};
  // The encoder does the rounding if it has to change values first, or may have to warn that they clip.
  if (encoding.depth != result.format.sample || encoder_converts(encoding.type, encoding.depth, result))
    encoding.wanted = Sample::f32;
  return encoding;
}

std::vector<Output> list_outputs(const Arguments& arguments) {
  const bool folder = is_folder(arguments);
  const auto pattern = folder ? std::nullopt : NumberedName::parse(arguments.output);
  if (!folder && !arguments.extension.empty())
    throw UsageError("--format is for a folder; a file's name gives its format");
  const bool alone = arguments.sources.size() == 1;

  std::vector<Output> outputs;
  for (const SourceSpec& source : arguments.sources) {
    const std::optional<SourceSpec> lead = pace_setter(source, arguments.preset);
    if (pattern && source.moves() && !alone)
      throw UsageError("{} has many frames, so it cannot share a pattern; give -o a folder", source.name.text);
    Output output = folder ? output_in_folder(source, arguments) : Output{source, arguments.output};
    if (pattern && alone && lead) output.numbered = pattern;
    if (pattern) output.path = pattern->with(std::ssize(outputs));
    if (output.numbered) output.path = output.numbered->with(0);
    output.named = !folder && !pattern;
    output.replaces = arguments.overwrite || (output.named && !arguments.skip_existing);
    check_kind(output, lead, arguments);
    outputs.push_back(std::move(output));
  }
  refuse_conflicts(outputs, arguments);
  return outputs;
}

void make_output_folder(const Arguments& arguments) {
  if (std::error_code error; is_folder(arguments) && !fs::create_directories(arguments.output, error) && error)
    throw Error("cannot make the folder {}: {}", arguments.output, error.message());
}

}  // namespace tt
