#include "app/cli/scoring/frame_reader.hpp"

namespace tt {

FrameReader::FrameReader(SourceSpec source) : source_(std::move(source)) {
  if (source_.kind == SourceSpec::Kind::file) {
    file_.emplace(Path(name()), source_.reading);
    source_.refuse_table(file_->header());
    count_ = source_.name.options.contains("index") ? 1 : file_->header().parts.series;
    if (file_->header().complex && !source_.reading.complex) open_both_parts();
  } else if (source_.streams()) {
    stream_ = source_.open();
  }
}

/// Equal magnitudes would not make complex numbers equal, so their real and imaginary parts are a frame each.
void FrameReader::open_both_parts() {
  ReadOptions options = source_.reading;
  options.complex = ComplexPart::real;
  file_.emplace(Path(name()), options);
  options.complex = ComplexPart::imaginary;
  imaginary_.emplace(Path(name()), options);
  count_ *= 2;
}

bool FrameReader::has_layers() const {
  return file_ && file_->header().format == "OpenEXR" && file_->header().parts.count > 1 &&
         !source_.name.options.contains("index");
}

void FrameReader::take_first_only() {
  if (!source_.is_time_varying()) return;
  warn_once(
      fmt::format("{} is {}, and only its first frame is used", name(), source_.endless() ? "endless" : "a video"));
  first_only_ = true;
}

std::optional<TimedFrame> FrameReader::next(HeadlessRunner& runner) {
  if (first_only_ && taken_ > 0) return std::nullopt;
  if (!stream_) return taken_ < count_ ? std::optional(TimedFrame{next_part(runner)}) : std::nullopt;
  std::optional<TimedFrame> timed = stream_->next();
  if (!stream_->read_error.empty() && !(first_only_ && timed)) throw Error("{}", stream_->read_error);
  taken_ += timed ? 1 : 0;
  return timed;
}

Frame FrameReader::next_part(HeadlessRunner& runner) {
  const long long number = taken_++;
  const long long part = source_.reading.index + (imaginary_ ? number / 2 : number);
  if (imaginary_ && number % 2 == 1) return imaginary_->read(part).frame;
  if (source_.kind == SourceSpec::Kind::scene) return runner.frames_of(FrameInput::of(source_, {})).at(0).frame;
  const Picture picture = file_ ? file_->read(part) : source_.load();
  if (number == 0) std::ranges::for_each(notices_about(source_, picture, count_), warn_once);
  return picture.frame;
}

long long FrameReader::length(HeadlessRunner& runner) {
  while (stream_ && next(runner)) continue;
  return stream_ ? taken_ : count_;
}

}  // namespace tt
