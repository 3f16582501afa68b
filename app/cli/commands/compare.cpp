#include "app/cli/commands/commands.hpp"
#include "app/cli/scoring/exact_comparison.hpp"
#include "app/cli/scoring/metric_formats.hpp"
#include "app/cli/scoring/score_table.hpp"
#include "app/common/measurement_text.hpp"

namespace tt {
namespace {

void report_unlike(const ImageDesc& a, const ImageDesc& b) {
  if (a.format.channels != b.format.channels)
    warn_once(fmt::format("the channels differ: {} and {}", name_of(a.format), name_of(b.format)));
  if (needs_conversion(b.colour, a.colour))
    warn_once(fmt::format("the second was converted from {} to {}; --color keep compares stored values",
                          name_of(b.colour), name_of(a.colour)));
}

/// The metrics of all pixels together, as if they were one picture.
struct Pooled {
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
    if (one.flip) all.flip = mean(all.flip.value_or(*one.flip), *one.flip);
    if (one.endpoint_error)
      all.endpoint_error = mean(all.endpoint_error.value_or(*one.endpoint_error), *one.endpoint_error);
    all.pixels += one.pixels;
    all.differing += one.differing;
    if (one.max_abs > all.max_abs)
      std::tie(all.max_abs, all.worst, worst_frame) = std::tuple(one.max_abs, one.worst, frames - 1);
  }
};

std::vector<std::string> missed_limits(const Pooled& total, const Arguments& arguments) {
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

class CompareRun {
 public:
  explicit CompareRun(const Arguments& arguments)
      : arguments_(arguments), table_(stdout, arguments.json ? ScoreTable::Style::json : ScoreTable::Style::text) {}

  int run() {
    DataSet data(arguments_, runner_);
    std::vector<std::string> failures;
    data.for_each([&](const DataItem& item) { add(item); },
                  [&](const std::string& error) { failures.push_back(error); });
    std::ranges::copy(data.unequal_lengths(), std::back_inserter(failures));
    if (pooled_.frames > 0) {
      table_.finish(summary_);
      arguments_.json ? print_json() : print_text();
      std::ranges::copy(missed_limits(pooled_, arguments_), std::back_inserter(failures));
    }
    flush_output();
    std::ranges::for_each(failures, report_error);
    return failures.empty() ? 0 : 1;
  }

 private:
  Comparison measure(const DataItem& item) {
    const Stack& stack = arguments_.preset.stack;
    if (!runner_.is_idle()) refuse_rounded(item);
    Measures measures = measures_for(std::string(reference_input), arguments_.aim);
    measures.flip = std::max(measures.flip, Measures::Flip::where_it_suits);
    runner_.processor().measure(stack, item.frames, {.measures = measures});
    refuse_findings(stack);
    Measurements measurements = runner_.processor().measurements().poll().value_or(Measurements{});
    if (!measurements.comparison) {
      throw Error("cannot compare {} with {}{}: {}", item.source_path, item.reference_path,
                  item.frame > 0 ? fmt::format(" at frame {}", item.frame.value_or(0)) : "",
                  measurements.comparison_error);
    }
    const Frame& other = item.frames.back().frame;
    report_unlike(measurements.subject, other.desc);
    if (stack.stages.empty() && !needs_conversion(other.desc.colour, measurements.subject.colour))
      compare_exactly(item.frames[0].frame, other, *measurements.comparison);
    return *measurements.comparison;
  }

  void add(const DataItem& item) {
    const Score score{item.name(), measure(item)};
    if (arguments_.json && pooled_.frames == 0) fmt::print("{{\n");
    pooled_.add(score.comparison);
    summary_.add(score, arguments_.aim);
    has_rows_ = !score.name.empty();
    if (has_rows_) table_.add(score);
  }

  void print_json() const {
    nlohmann::ordered_json json = to_json(pooled_.all);
    if (pooled_.frames > 1) json.update({{"frames", pooled_.frames}, {"lowest_psnr", pooled_.lowest_psnr}});
    if (pooled_.frames > 1 && pooled_.all.worst) json["worst"]["frame"] = pooled_.worst_frame;
    if (has_rows_) json.update({{"mean", to_json(summary_.mean())}, {"worst_row", to_json(summary_.worst())}});
    fmt::print("{}\n", json_text(json).substr(2));  // The object has been opened.
  }

  void print_text() const {
    if (arguments_.has_folder()) return;
    auto lines = lines_of(pooled_.all);
    if (pooled_.frames > 1) lines.emplace_back("frames", std::to_string(pooled_.frames));
    if (pooled_.frames > 1 && pooled_.all.worst) {
      lines.emplace_back("worst frame", std::to_string(pooled_.worst_frame));
      lines.emplace_back("lowest PSNR", psnr_text(pooled_.lowest_psnr));
    }
    if (has_rows_) fmt::print("\nAll pixels together:\n");
    for (const auto& [label, value] : lines) fmt::print("{:18}{}\n", label, value);
  }

  const Arguments& arguments_;
  HeadlessRunner runner_{arguments_};
  ScoreTable table_;
  Pooled pooled_;
  ScoreSummary summary_;
  bool has_rows_ = false;
};

}  // namespace

int run_compare(const Arguments& arguments) { return CompareRun(arguments).run(); }

}  // namespace tt
