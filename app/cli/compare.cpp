#include "app/cli/commands.hpp"
#include "app/cli/figures.hpp"
#include "app/figure_text.hpp"

namespace tt {
namespace {

void report_unlike(const ImageDesc& a, const ImageDesc& b) {
  if (a.format.channels != b.format.channels)
    report(fmt::format("the channels differ: {} and {}", name_of(a.format), name_of(b.format)));
  if (a.colour.linear() != b.colour.linear())
    report("only one of the two is linear; their values are compared as they are stored");
}

std::vector<std::string> missed_limits(const Comparison& comparison, const Arguments& arguments) {
  std::vector<std::string> missed;
  if (arguments.max_abs && comparison.max_abs > *arguments.max_abs)
    missed.push_back(
        fmt::format("the largest error, {}, is over --max-abs {}", comparison.max_abs, *arguments.max_abs));
  if (arguments.min_psnr && std::isnan(comparison.psnr))
    missed.push_back(
        fmt::format("NaN or infinity meets another value, so --min-psnr {} is missed", *arguments.min_psnr));
  if (arguments.min_psnr && comparison.psnr < *arguments.min_psnr)
    missed.push_back(fmt::format("the PSNR, {:.4f} dB, is under --min-psnr {}", comparison.psnr, *arguments.min_psnr));
  return missed;
}

}  // namespace

int run_compare(const Arguments& arguments) {
  HeadlessRunner runner(arguments);
  const std::vector<NamedFrame> inputs = load_with_reference(arguments, runner);
  Processor& processor = runner.processor();
  processor.measure({}, inputs, {.measures = {.other = std::string(reference_input), .ssim = true}});
  const Measurements figures = processor.figures().poll().value_or(Measurements{});
  if (!figures.comparison) {
    throw Error("cannot compare {} with {}: {}", arguments.sources[0].name.text, arguments.reference.name.text,
                figures.misfit);
  }
  report_unlike(inputs.front().frame.desc, inputs.back().frame.desc);

  if (arguments.json) {
    fmt::print("{}\n", to_json(*figures.comparison).dump(2));
  } else {
    for (const auto& [label, figure] : lines_of(*figures.comparison)) fmt::print("{:18}{}\n", label, figure);
  }
  flush_output();
  const std::vector<std::string> missed = missed_limits(*figures.comparison, arguments);
  std::ranges::for_each(missed, report);
  return missed.empty() ? 0 : 1;
}

}  // namespace tt
