#include "app/cli/outputs.hpp"

#include "app/cli/output_conflicts.hpp"
#include "app/common/result_metadata.hpp"
#include "app/common/stream_sources.hpp"
#include "core/error.hpp"
#include "media/sources/fourth_channel.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// For a source whose own format is not written, one that loses nothing.
std::string extension_for(const SourceSpec& source) {
  if (source.kind == SourceSpec::Kind::video && !is_video_name(source.name.text) && !source.is_animation())
    return ".mp4";
  if (source.reading.raw) return is_float(source.reading.raw->sample) ? ".npy" : ".png";
  if (writable_type(source.name.text) || is_video_name(source.name.text))
    return Path(source.name.text).extension().string();
  const std::string own = lowercase_extension(source.name.text);
  if (own == ".npz" || own == ".safetensors") return ".npy";
  if (own == ".dds") return ".tif";
  return own == ".hdr" ? ".exr" : ".png";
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
         ((arguments.sources.size() > 1 || arguments.sources[0].is_time_varying()) && !out.empty() &&
          !out.has_extension() && !NumberedName::parse(out));
}

/// `lead` is what makes the output move, if anything does.
void check_kind(const Output& output, const std::optional<SourceSpec>& lead, const Arguments& arguments) {
  if (!is_video_name(output.path) || output.numbered) {
    file_type_for(output.path, arguments.depth);
  } else if (arguments.depth && is_float(*arguments.depth)) {
    throw UsageError("a video cannot hold {}; u8 gives it 8 bits, and u16 10", name_of(*arguments.depth));
  }
  if (!output.is_clip() || arguments.animates()) return;
  if (!lead && arguments.preset.stack.reads_time())
    throw UsageError("the stack is animated and never ends; give --frames");
  if (!lead) {
    throw UsageError(
        "{} is a single picture, so it makes no video; name numbered pictures with a pattern such as %04d.png",
        output.source.name.text);
  }
  if (lead->endless() && !arguments.frames) throw UsageError("{} never ends; give --frames", lead->name.text);
}

/// The axes of the series that the file gets, if it can hold all of the source's pages, frames or batch entries.
std::optional<std::vector<long long>> series_in(const Path& file, const SourceSpec& source,
                                                const Arguments& arguments) {
  const std::optional<FileType> type = writable_type(file);
  // The length of an animated PNG is known only at its end.
  const std::optional<Picture> header = source.kind == SourceSpec::Kind::series ? source.header() : std::nullopt;
  const bool animation = source.is_animation();
  const bool own_format = header ? type == FileType::webp : type == FileType::png;
  if (!(type == FileType::tiff && (header || animation)) && !(type == FileType::npy && header && header->parts.alike) &&
      !(animation && own_format))
    return std::nullopt;
  if (!header) return std::vector<long long>();
  if (arguments.frames && *arguments.frames < header->parts.series) return std::vector<long long>{*arguments.frames};
  return header->parts.shape.empty() ? std::vector{header->parts.series} : header->parts.shape;
}

/// `all` is the source as a series, if it is one.
Output output_in_folder(const SourceSpec& all, const Arguments& arguments) {
  const std::string extension = arguments.extension.empty() ? extension_for(all) : arguments.extension;
  Output output{all, Path(arguments.output) / (stem_for(all) + extension)};
  output.series = series_in(output.path, all, arguments);
  if (all.is_time_varying() && !output.is_clip())
    output.numbered.emplace(arguments.output, stem_for(all) + '-', 4, extension);
  return output;
}

Output named_output(const SourceSpec& source, const Arguments& arguments) {
  Output output{source.as_series().value_or(source), arguments.output};
  output.series = series_in(output.path, output.source, arguments);
  if (!output.is_clip()) output.source = source;
  output.named = true;
  return output;
}

/// Among several sources, each part of a file takes the next number.
void add_to_pattern(std::vector<Output>& outputs, const SourceSpec& source, const NumberedName& pattern,
                    const Arguments& arguments) {
  const std::optional<SourceSpec> series = source.as_series();
  if (arguments.sources.size() == 1 &&
      (pace_setter(series.value_or(source), arguments.preset) || arguments.animates())) {
    outputs.push_back({series.value_or(source), {}, pattern});
    return;
  }
  if (source.is_time_varying() && !series)
    throw UsageError("{} has many frames, so it cannot share a pattern; give -o a folder", source.name.text);
  const long long count = series ? series->header().value_or(Picture{}).parts.series : 1;
  for (long long part = 0; part < count; ++part) {
    Output& output = outputs.emplace_back(source, pattern.with(std::ssize(outputs)));
    if (!series) break;
    output.source.name.options["index"] = std::to_string(output.source.reading.index = part);
    output.source.kind = SourceSpec::Kind::file;
    output.source.fourth_channel = part == 0 ? fourth_channel_of(source) : outputs.end()[-2].source.fourth_channel;
  }
}

}  // namespace

SourceSpec Output::declared_source() const {
  SourceSpec declared = source;
  const std::optional<FileType> type = writable_type(path);
  if (const auto fourth = type == FileType::npy ? std::nullopt : fourth_channel_of(source))
    declared.reading.alpha = alpha_for(*fourth, type);
  return declared;
}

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

Encoding Encoding::of(const Output& output, const Picture& source, const ImageDesc& result,
                      const Arguments& arguments) {
  const std::optional<FileType> type = writable_type(output.path);
  Encoding encoding{{.depth = arguments.depth,
                     .colour = arguments.colour,
                     .metadata = result_metadata(source, arguments.preset.stack, result),
                     .metadata_policy = arguments.metadata}};
  const bool from_video = output.source.kind == SourceSpec::Kind::video && !output.source.is_animation();
  if (arguments.colour == ColourPolicy::automatic && from_video) encoding.options.colour = ColourPolicy::from_video;
  // The encoder does the rounding if it has to change values first, or may have to warn that they clip.
  const bool converts = encoder_converts(type, result, encoding.options);
  if (type || converts) encoding.options.depth = arguments.depth.value_or(result.format.sample);
  if (converts || arguments.depth.value_or(result.format.sample) != result.format.sample ||
      (type && holds_only_floats(*type)))
    encoding.wanted = Sample::f32;
  return encoding;
}

std::vector<Output> list_outputs(const Arguments& arguments) {
  const bool folder = is_folder(arguments);
  const auto pattern = folder ? std::nullopt : NumberedName::parse(arguments.output);
  if (!folder && !arguments.extension.empty())
    throw UsageError("--format is for a folder; a file's name gives its format");

  std::vector<Output> outputs;
  for (const SourceSpec& source : arguments.sources) {
    if (pattern) {
      add_to_pattern(outputs, source, *pattern, arguments);
    } else {
      outputs.push_back(folder ? output_in_folder(source.as_series().value_or(source), arguments)
                               : named_output(source, arguments));
    }
  }
  for (Output& output : outputs) {
    if (output.numbered) output.path = output.numbered->with(0);
    output.replaces = arguments.overwrite || (output.named && !arguments.skip_existing);
    check_kind(output, pace_setter(output.source, arguments.preset), arguments);
  }
  refuse_conflicts(outputs, arguments);
  return outputs;
}

void make_output_folder(const Arguments& arguments) {
  if (std::error_code error; is_folder(arguments) && !fs::create_directories(arguments.output, error) && error)
    throw Error("cannot make the folder {}: {}", arguments.output, error.message());
}

}  // namespace tt
