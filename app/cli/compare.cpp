#include "app/cli/commands.hpp"
#include "app/cli/exact_comparison.hpp"
#include "app/cli/figures.hpp"
#include "app/common/figure_text.hpp"
#include "media/image_file.hpp"
#include "media/kitti_flow.hpp"

namespace tt {
namespace {

void report_unlike(const ImageDesc& a, const ImageDesc& b) {
  if (a.format.channels != b.format.channels)
    report(fmt::format("the channels differ: {} and {}", name_of(a.format), name_of(b.format)));
  if (needs_conversion(b.colour, a.colour))
    report(fmt::format("the second was converted from {} to {}; --color keep compares stored values", name_of(b.colour),
                       name_of(a.colour)));
}

/// The frames, pages or batch entries of one side.
class Side {
 public:
  explicit Side(const SourceSpec& source) : source_(source) {
    if (source.kind == SourceSpec::Kind::file) {
      file_.emplace(Path(source.name.text), source.reading);
      source.refuse_table(file_->header());
      count_ = source.name.options.contains("index") ? 1 : file_->header().parts.series;
      if (file_->header().complex && !source.reading.complex) open_both_parts();
    } else if (source.streams()) {
      stream_ = source.open();
    }
  }

  const std::string& name() const { return source_.name.text; }
  bool is_still() const { return !source_.moves() && count_ == 1; }
  bool is_endless() const { return source_.endless(); }
  bool has_layers() const {
    return file_ && file_->header().format == "OpenEXR" && file_->header().parts.count > 1 &&
           !source_.name.options.contains("index");
  }
  void take_layers() { count_ = file_ ? file_->header().parts.count : 1; }

  void take_first_only() {
    if (!source_.moves()) return;
    report(fmt::format("{} is {}, and only its first frame is used", name(), is_endless() ? "endless" : "a video"));
    first_only_ = true;
  }

  std::optional<Frame> next(HeadlessRunner& runner) {
    if (first_only_ && taken_ > 0) return std::nullopt;
    if (stream_) {
      const std::optional<TimedFrame> timed = stream_->next();
      if (!stream_->trouble.empty() && !(first_only_ && timed)) throw Error("{}", stream_->trouble);
      taken_ += timed ? 1 : 0;
      return timed ? std::optional(timed->frame) : std::nullopt;
    }
    if (taken_ == count_) return std::nullopt;
    const long long number = taken_++;
    const long long part = source_.reading.index + (imaginary_ ? number / 2 : number);
    if (imaginary_ && number % 2 == 1) return imaginary_->read(part).frame;
    if (source_.kind == SourceSpec::Kind::scene) return runner.frames_of(Feed::of(source_, {})).at(0).frame;
    const Picture picture = file_ ? file_->read(part) : source_.load();
    if (taken_ == 1) std::ranges::for_each(notices_about(source_, picture, count_), report);
    return picture.frame;
  }

  /// A video is read to its end for this.
  long long length(HeadlessRunner& runner) {
    while (stream_ && next(runner)) continue;
    return stream_ ? taken_ : count_;
  }

 private:
  /// Equal magnitudes would not make complex numbers equal, so their real and imaginary parts are a frame each.
  void open_both_parts() {
    ReadOptions options = source_.reading;
    options.complex = ComplexPart::real;
    file_.emplace(Path(name()), options);
    options.complex = ComplexPart::imaginary;
    imaginary_.emplace(Path(name()), options);
    count_ *= 2;
  }

  const SourceSpec& source_;
  std::optional<PictureFile> imaginary_;
  std::optional<PictureFile> file_;
  std::unique_ptr<FrameStream> stream_;
  long long count_ = 1;
  long long taken_ = 0;
  bool first_only_ = false;
};

/// The figures of all frames together.
struct Total {
  Comparison all;
  long long frames = 0;
  long long worst_frame = 0;
  double lowest_psnr = INFINITY;

  void add(const Comparison& one) {
    if (one.psnr < lowest_psnr || std::isnan(one.psnr)) lowest_psnr = one.psnr;
    if (frames++ == 0) {
      all = one;
      return;
    }
    const double share = static_cast<double>(one.pixels) / static_cast<double>(all.pixels + one.pixels);
    const auto mean = [&](double before, double next) { return before * (1 - share) + next * share; };
    all.psnr = -10 * std::log10(mean(std::pow(10, -all.psnr / 10), std::pow(10, -one.psnr / 10)));
    all.ssim = mean(all.ssim, one.ssim);
    if (one.endpoint_error)
      all.endpoint_error = mean(all.endpoint_error.value_or(*one.endpoint_error), *one.endpoint_error);
    all.pixels += one.pixels;
    all.differing += one.differing;
    if (one.max_abs > all.max_abs)
      std::tie(all.max_abs, all.worst, worst_frame) = std::tuple(one.max_abs, one.worst, frames - 1);
  }
};

std::vector<std::string> missed_limits(const Total& total, const Arguments& arguments) {
  std::vector<std::string> missed;
  if (arguments.max_abs && total.all.max_abs > *arguments.max_abs)
    missed.push_back(fmt::format("the largest error, {}, is over --max-abs {}", total.all.max_abs, *arguments.max_abs));
  if (arguments.min_psnr && std::isnan(total.lowest_psnr))
    missed.push_back(
        fmt::format("NaN or infinity meets another value, so --min-psnr {} is missed", *arguments.min_psnr));
  if (arguments.min_psnr && total.lowest_psnr < *arguments.min_psnr)
    missed.push_back(fmt::format("the {}PSNR, {:.4f} dB, is under --min-psnr {}", total.frames > 1 ? "lowest " : "",
                                 total.lowest_psnr, *arguments.min_psnr));
  return missed;
}

void print(const Total& total, bool as_json) {
  if (as_json) {
    nlohmann::ordered_json json = to_json(total.all);
    if (total.frames > 1) json.update({{"frames", total.frames}, {"lowest_psnr", total.lowest_psnr}});
    if (total.frames > 1 && total.all.worst) json["worst"]["frame"] = total.worst_frame;
    fmt::print("{}\n", json.dump(2));
    return;
  }
  auto lines = lines_of(total.all);
  if (total.frames > 1) lines.emplace_back("frames", std::to_string(total.frames));
  if (total.frames > 1 && total.all.worst) {
    lines.emplace_back("worst frame", std::to_string(total.worst_frame));
    lines.emplace_back("lowest PSNR", psnr_text(total.lowest_psnr));
  }
  for (const auto& [label, figure] : lines) fmt::print("{:18}{}\n", label, figure);
}

}  // namespace

int run_compare(const Arguments& arguments) {
  HeadlessRunner runner(arguments);
  Side a(arguments.sources.at(0));
  Side b(arguments.reference);
  for (Side* side : {&a, &b}) {
    if (a.has_layers() && b.has_layers()) side->take_layers();
    if (a.is_still() || b.is_still() || a.is_endless() || b.is_endless()) side->take_first_only();
  }
  std::ranges::for_each(runner.take_notices(), report);

  Total total;
  Processor& processor = runner.processor();
  for (std::optional<Frame> own, other; (own = a.next(runner)) && (other = b.next(runner));) {
    if (match_kitti_flow(*own, *other) && total.frames == 0) report("the picture of 16 bits was read as KITTI's flow");
    if (arguments.colour == ColourPolicy::keep) other->desc.colour = plain_data;
    const std::vector<NamedFrame> inputs{{std::string(source_name), *own}, {std::string(reference_input), *other}};
    processor.measure({}, inputs, {.measures = {.other = std::string(reference_input), .ssim = true}});
    Measurements figures = processor.figures().poll().value_or(Measurements{});
    if (!figures.comparison) {
      throw Error("cannot compare {} with {}{}: {}", a.name(), b.name(),
                  total.frames > 0 ? fmt::format(" at frame {}", total.frames) : "", figures.misfit);
    }
    if (total.frames == 0) report_unlike(own->desc, other->desc);
    if (!needs_conversion(other->desc.colour, own->desc.colour)) compare_exactly(*own, *other, *figures.comparison);
    total.add(*figures.comparison);
  }

  std::vector<std::string> missed = missed_limits(total, arguments);
  if (const std::pair lengths{a.length(runner), b.length(runner)};
      lengths.first != lengths.second && !a.is_endless() && !b.is_endless())
    missed.push_back(fmt::format("the lengths differ: {} has {} frames, pages or entries, and {} has {}", a.name(),
                                 lengths.first, b.name(), lengths.second));
  print(total, arguments.json);
  flush_output();
  std::ranges::for_each(missed, report);
  return missed.empty() ? 0 : 1;
}

}  // namespace tt
