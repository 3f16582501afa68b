// Whether time and memory keep in step with the number of pixels.
#include "bench/cases.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/mode.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {
namespace {

/// 1, 2.25, 4 and 10 times the first.
constexpr std::array<Size, 4> sizes{{{1920, 1080}, {2880, 1620}, {3840, 2160}, {6072, 3415}}};

constexpr double most_rise = 1.25;

struct PerPixel {
  double picoseconds = INFINITY;
  double bytes = 0;
};

PerPixel cost_of(const Stack& stack, std::span<const NamedFrame> inputs, Mode mode) {
  Processor processor(make_backend(mode));
  LaunchTimer& timer = processor.timer();
  const auto pixels = static_cast<double>(inputs[0].frame.desc.pixels());
  PerPixel cost;
  for (int run = 0; run < 5; ++run) {
    processor.measure(stack, inputs, {});
    if (const auto timings = timer.poll())
      cost.picoseconds = std::min(cost.picoseconds, 1e6 * timings->microseconds / pixels);
  }
  cost.bytes = static_cast<double>(processor.backend().pooled_bytes()) / pixels;
  return cost;
}

}  // namespace

void growth(const std::vector<std::string>& filters) {
  const Mode mode = probe_cuda().usable ? Mode::cuda_copy : Mode::cpu;
  const std::vector<std::string> stages = test::examples_of(filters);
  std::vector<std::vector<PerPixel>> table(stages.size());
  fmt::print("{}: picoseconds and bytes for each pixel\n{:32}", name_of(mode), "");
  for (const auto [width, height] : sizes) {
    const ImageDesc desc{width, height};
    const std::vector inputs = test::inputs_of(test::random_frame(desc), test::example_inputs(desc));
    for (std::size_t s = 0; s < stages.size(); ++s) table[s].push_back(cost_of(parse_stack({stages[s]}), inputs, mode));
    fmt::print("{:>17}", fmt::format("{}x{}", width, height));
  }
  for (std::size_t s = 0; s < stages.size(); ++s) {
    fmt::print("\n{:32.31}", stages[s]);
    for (const auto [picoseconds, bytes] : table[s]) fmt::print("{:11.1f}{:6.1f}", picoseconds, bytes);
    const PerPixel first = table[s].front();
    const PerPixel last = table[s].back();
    if (last.picoseconds > most_rise * first.picoseconds || last.bytes > most_rise * first.bytes) fmt::print("  RISES");
  }
  fmt::print("\n");
}

}  // namespace tt::bench
