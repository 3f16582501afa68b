#include "media/sources/source.hpp"

#include <algorithm>
#include <cctype>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/param.hpp"
#include "media/capture/camera.hpp"
#include "media/codecs/codecs.hpp"
#include "media/image_file.hpp"
#include "media/metadata/icc.hpp"
#include "media/sources/numbered_name.hpp"
#include "media/sources/pattern.hpp"
#include "media/sources/sequence.hpp"
#include "media/video.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

/// Takes a number, without its leading zeros, or else one letter, in lower case, off the front of `text`.
std::string take_token(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string token(text.substr(0, std::max<std::size_t>(digits, 1)));
  text.remove_prefix(token.size());
  token.erase(0, std::min(token.find_first_not_of('0'), token.size() - 1));
  token[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(token[0])));
  return token;
}

/// A link that leads nowhere counts, so that it is reported.
bool is_file(const Path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) || !fs::exists(path, unreadable);
}

std::vector<std::string> names_in(const Path& folder, const std::function<bool(const Path&)>& wanted) {
  std::error_code error;
  const fs::directory_iterator entries(folder.empty() ? "." : folder, error);
  if (error) throw Error("cannot read {}: {}", folder.string(), error.message());
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : entries) {
    if (wanted(entry.path())) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names, naturally_less);
  return names;
}

bool is_animated_png_file(const Path& path) {
  return format_of(start_of_file(path)) == "PNG" && is_animated_png(*ByteSource::open(path));
}

/// `prefix` has its colon.
void take_prefix(SourceSpec& spec, const std::string& prefix, const std::string& rest) {
  using enum SourceSpec::Kind;
  if (prefix == "sample:" && rest.empty()) spec.kind = sample;
  if (prefix == "scene:") {
    spec.kind = scene;
    if (!rest.empty()) spec.size = parse_size(rest);
  }
  if (prefix == "pattern:") {
    spec.kind = pattern;
    const std::size_t colon = rest.find(':');
    spec.pattern = rest.substr(0, colon);
    make_pattern(spec.pattern, 1, 1);  // Refuses an unknown name now, not when the picture is needed.
    if (colon != std::string::npos) spec.size = parse_size(rest.substr(colon + 1));
  }
  if (prefix == "screen:" || prefix == "window:") {
    spec.kind = capture;
    spec.capture = prefix == "screen:" ? CaptureTarget::parse_screen(rest) : CaptureTarget::parse_window(rest);
  }
  if (prefix == "show:") {
    if (rest.empty()) throw UsageError("show: takes the name that a program gives texeltap::show");
    spec.kind = received;
    spec.sent_name = rest;
  }
  if (prefix == "camera:") {
    const auto number = rest.empty() ? 0 : parse_count(rest);
    if (!number) throw UsageError("camera: takes the N of /dev/videoN, not '{}'", rest);
    spec.kind = camera;
    spec.camera = *number;
  }
}

void check_options(const SourceSpec& spec) {
  using enum SourceSpec::Kind;
  for (const auto& option : spec.name.options) {
    const std::string& key = option.first;
    bool applies = spec.kind == file || spec.kind == series || spec.kind == received || spec.kind == sequence;
    if (key == "rate") applies = spec.kind == capture || spec.kind == sequence;
    if (key == "yuv")
      applies = (applies && spec.reading.raw) || spec.kind == video || spec.kind == camera || spec.kind == received;
    if (key == "encoding") applies = !spec.built_in();
    if (!applies) throw UsageError("--{} does not apply to {}", option.first, spec.name.text);
  }
}

/// A batch asks this of thousands of files, so an ordinary picture is opened only once.
SourceSpec::Kind kind_of_file(const SourceName& name) {
  using Kind = SourceSpec::Kind;
  const std::string start = start_of_file(name.text);
  const std::string_view format = format_of(start);
  if (format.empty() && is_video_file(name.text)) return Kind::video;
  if (format == "PNG" && name.options.size() == name.options.count("encoding") &&
      is_animated_png(*ByteSource::open(name.text)))
    return Kind::video;
  return !name.options.contains("index") && is_animated_webp(start) ? Kind::series : Kind::file;
}

}  // namespace

SourceSpec SourceSpec::parse(const SourceName& name) {
  SourceSpec spec{.name = name, .reading = ReadOptions::parse(name.options)};
  const std::string& text = name.text;
  if (std::error_code unreadable; fs::exists(text, unreadable)) {
    if (!spec.reading.raw && !fs::is_directory(text, unreadable)) spec.kind = kind_of_file(name);
  } else {
    const std::size_t rest = text.find(':') + 1;
    take_prefix(spec, text.substr(0, rest), text.substr(rest));
    if (spec.kind == Kind::file && NumberedName::parse(text)) spec.kind = Kind::sequence;
  }
  if (std::error_code unreadable; !fs::is_directory(text, unreadable)) check_options(spec);
  return spec;
}

std::string SourceSpec::label() const {
  if (kind == Kind::received) return sent_name;
  const std::string file = Path(name.text).filename().string();
  return on_disk() && !file.empty() ? file : name.text;
}

std::unique_ptr<FrameStream> SourceSpec::open(Decoding decoding) const {
  if (kind == Kind::sequence) return open_sequence(pictures(), reading.rate.value_or(usual_rate));
  if (kind == Kind::series) return open_series(name.text, reading);
  std::unique_ptr<FrameStream> stream;
  if (kind == Kind::capture) {
    stream = open_capture(capture, reading.rate.value_or(60));
  } else if (kind == Kind::camera) {
    const std::string device = fmt::format("/dev/video{}", camera);
    stream = video_module().open_device("v4l2", device, preferred_camera_format(device), reading.yuv);
  } else {
    stream = video_module().open_file(name.text, decoding, reading.yuv);
  }
  stream->encoding = reading.encoding;
  try {
    if (!reading.encoding && !stream->profile.empty()) stream->encoding = colour_of_profile(stream->profile);
  } catch (const Error&) {
    return stream;  // Its tags describe it instead.
  }
  return stream;
}

std::optional<Picture> SourceSpec::header() const try {
  std::error_code unreadable;
  if ((kind != Kind::file && kind != Kind::series) || !fs::is_regular_file(name.text, unreadable)) return std::nullopt;
  return PictureFile(Path(name.text), reading).header();
} catch (const Error&) {
  return std::nullopt;
}

std::optional<SourceSpec> SourceSpec::as_series() const {
  if (name.options.contains("index") || header().value_or(Picture{}).parts.series < 2) return std::nullopt;
  SourceSpec series = *this;
  series.kind = Kind::series;
  return series;
}

bool SourceSpec::is_animation() const {
  return streams() && on_disk() && !reading.raw &&
         (is_animated_webp(start_of_file(name.text)) || is_animated_png_file(name.text));
}

std::vector<SourceSpec> SourceSpec::pictures() const {
  std::vector<SourceSpec> found;
  if (const auto numbered = NumberedName::parse(name.text)) {
    SourceName::Options options = name.options;
    options.erase("rate");
    for (const std::string& file : names_in(numbered->folder(), [&](const Path& path) {
           return numbered->matches(path.filename().string()) && is_file(path);
         }))
      found.push_back({.name = {(numbered->folder() / file).string(), options}, .reading = reading});
  }
  if (found.empty()) throw Error("no file matches {}", name.text);
  return found;
}

Picture SourceSpec::load(const DecoderMemory& memory) const {
  if (streams() && kind != Kind::series) {
    const std::unique_ptr<FrameStream> stream = open();
    const std::optional<TimedFrame> first = stream->next();
    if (!first) throw Error("{}", stream->read_error);
    return {.frame = first->frame,
            .format = stream->motion.format,
            .metadata = {.pixel_aspect = stream->motion.pixel_aspect},
            .motion = stream->motion};
  }
  if (kind == Kind::sample) return decode_picture(embedded("assets/sample.jpg"));
  if (kind == Kind::pattern) return {.frame = make_pattern(pattern, size.width, size.height), .format = "pattern"};
  if (kind == Kind::received)
    throw UsageError("{} comes from another program, and only the window receives those", name.text);
  if (kind == Kind::scene) throw UsageError("the scene is drawn by OpenGL, so it cannot be read as a file");
  Picture picture = load_picture(name.text, reading, memory);
  if (kind == Kind::series) picture.motion = open()->motion;
  return picture;
}

void SourceSpec::refuse_table(const Picture& loaded) const {
  if (loaded.format == cube_format)
    throw Error("{} is a colour table, not a picture; use it with -f lut:file=FILE", name.text);
}

std::vector<SourceSpec> list_sources(const SourceName& name, std::vector<Path>* skipped) {
  const SourceSpec spec = SourceSpec::parse(name);
  if (std::error_code unreadable; !fs::is_directory(name.text, unreadable)) return {spec};
  const auto wanted = [&](const Path& path) {
    if (path.filename().string().starts_with('.')) return false;
    const bool is_source = is_file(path) && (spec.reading.raw || is_picture_file(path) || is_video_file(path));
    if (!is_source && skipped != nullptr) skipped->push_back(path);
    return is_source;
  };
  std::vector<SourceSpec> sources;
  for (const std::string& file : names_in(name.text, wanted)) {
    const Path path = Path(name.text) / file;
    // Each kind of file takes the options that apply to it.
    SourceName::Options options = name.options;
    if (!options.empty() && !spec.reading.raw && is_video_file(path)) {
      std::erase_if(options, [](const auto& option) { return option.first != "yuv" && option.first != "encoding"; });
    } else if (!spec.reading.raw) {
      options.erase("yuv");
    }
    sources.push_back(SourceSpec::parse({path.string(), options}));
  }
  if (sources.empty()) throw Error("the folder {} holds no pictures or videos", name.text);
  return sources;
}

bool naturally_less(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    const std::string x = take_token(rest_a);
    const std::string y = take_token(rest_b);
    const bool numbers =
        std::isdigit(static_cast<unsigned char>(x[0])) != 0 && std::isdigit(static_cast<unsigned char>(y[0])) != 0;
    if (numbers && x.size() != y.size()) return x.size() < y.size();
    if (x != y) return x < y;
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

}  // namespace tt
