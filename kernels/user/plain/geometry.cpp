#include "kernels/user/plain/geometry.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "kernels/user/plain/usual_names.hpp"

namespace tt::rtc {
namespace {

bool has_role(const PlainKernel& kernel, ScalarRole role) {
  return std::ranges::count(kernel.scalars, role, &PlainScalar::role) > 0;
}

/// The greatest number that all steps which are multiples of `length` are that many lengths of. 0 if there is no such
/// step.
long long common_multiple(const Footprint& footprint, long long length) {
  long long common = 0;
  for (const auto& steps : {footprint.thread_step, footprint.block_step}) {
    for (const long long step : steps) common = step % length == 0 ? std::gcd(common, step / length) : common;
  }
  return common;
}

/// A pitch counts bytes, numbers or pixels. It is 0 if the memory does not go by this one.
long long unit_of_pitch(const PlainMemory& memory, const Footprint& footprint, long long pitch) {
  long long unit = common_multiple(footprint, pitch);
  if (unit == 0) return 0;
  // A thread may take several rows, and then reaches into those between.
  for (const long long offset : footprint.neighbours)
    unit = std::gcd(unit, std::llround(static_cast<double>(offset) / static_cast<double>(pitch)));
  const long long size = size_of(memory.number);
  for (const long long pixel : {size * memory.lanes, 3 * size, 4 * size}) {
    if (unit == pixel && (memory.lanes == 1 || pixel == size * memory.lanes)) return unit;
  }
  return unit % size == 0 ? size : 1;
}

/// How many planes of that size the thread's own accesses reach into.
int planes_reached(const Footprint& footprint, long long plane) {
  long long last = 0;
  for (const long long offset : footprint.neighbours)
    last = std::max(last, std::max(footprint.offset + offset, 0LL) / plane);
  return static_cast<int>(std::min(last + 1, 100LL));
}

/// Numbers from one pixel to the next.
long long pixel_stride(const PlainMemory& memory, const Footprint& footprint, long long width) {
  const long long size = size_of(memory.number);
  long long stride = memory.pitch < 0 ? common_multiple(footprint, width * size) : 0;
  if (stride == 0)
    return std::abs(footprint.thread_step[0] != 0 ? footprint.thread_step[0] : footprint.thread_step[1]) / size;
  // A thread may take several rows, and then reaches into those between.
  for (const long long offset : footprint.neighbours)
    stride = std::gcd(stride, std::llround(static_cast<double>(offset) / static_cast<double>(width * size)));
  return stride;
}

/// The bytes of a pixel and of a row.
std::array<long long, 2> strides_in(const TrialLaunch& trial, const PlainMemory& memory, bool transposed) {
  const long long channels = memory.channels == PlainMemory::as_input ? trial.channels : std::max(memory.channels, 1);
  const long long pixel = size_of(memory.number) * (memory.planar ? 1 : channels);
  const long long packed = (transposed ? trial.height : trial.width) * pixel;
  return {pixel, memory.pitch >= 0 ? TrialLaunch::pitch_of(memory.pitch) * memory.pitch_unit : packed};
}

std::string covering(std::string_view length, double step) {
  return step == 1 ? std::string(length) : fmt::format("ceil({} / {:g})", length, step);
}

/// The memory whose footprint says most about the grid.
std::optional<std::pair<std::size_t, Footprint>> grid_reference(const PlainKernel& kernel, const TrialLaunch& trial) {
  for (const bool results : {true, false}) {
    for (std::size_t i = 0; i < kernel.memories.size(); ++i) {
      const PlainMemory& memory = kernel.memories[i];
      const auto footprint = memory.is_image() && memory.is_result() == results ? trial.footprint(i) : std::nullopt;
      if (footprint && footprint->block_step != ptx::Thread::Index{}) return std::pair(i, *footprint);
    }
  }
  return std::nullopt;
}

}  // namespace

void match_pitches(PlainKernel& kernel, const TrialLaunch& trial, const std::vector<std::string>& names) {
  for (std::size_t m = 0; m < kernel.memories.size(); ++m) {
    PlainMemory& memory = kernel.memories[m];
    if (memory.kind != PlainMemory::Kind::pointer) continue;
    const std::optional<Footprint> footprint = trial.footprint(m);
    for (std::size_t s = 0; s < kernel.scalars.size(); ++s) {
      if (kernel.scalars[s].role != ScalarRole::pitch) continue;
      const long long unit = footprint ? unit_of_pitch(memory, *footprint, TrialLaunch::pitch_of(s)) : 0;
      const bool measured = unit > 0 && unit <= 64;
      // Where that cannot be measured, a pointer goes with the pitch that follows it, or else with the last one before.
      const bool by_place = is_certainly_pitch(names[s]) &&
                            (!footprint || (unit == 0 && common_multiple(*footprint, trial.width) == 0)) &&
                            (memory.pitch < 0 || std::pair(kernel.scalars[memory.pitch].at.parameter,
                                                           kernel.scalars[memory.pitch].at.offset) <
                                                     std::pair(memory.at.parameter, memory.at.offset));
      if (measured || by_place)
        std::tie(memory.pitch, memory.pitch_unit) =
            std::pair(static_cast<int>(s), unit > 0 ? static_cast<int>(unit) : 1);
      if (measured) break;
    }
  }
}

MeasuredLayout measure_layout(const PlainKernel& kernel, TrialLaunch trial, std::size_t memory) {
  const PlainMemory& own = kernel.memories[memory];
  const std::optional<Footprint> footprint = trial.footprint(memory);
  const bool takes_channels = has_role(kernel, ScalarRole::channels);
  if (!footprint)
    return {takes_channels ? PlainMemory::as_input : PlainMemory::gray_or_open,
            takes_channels ? std::nullopt : std::optional(false)};

  const long long size = 1LL * size_of(own.number) * own.lanes;
  const long long plane =
      trial.height * (own.pitch < 0 ? trial.width * size : TrialLaunch::pitch_of(own.pitch) * own.pitch_unit);
  const bool transposed = common_multiple(*footprint, trial.width * size) == 0 &&
                          common_multiple(*footprint, trial.height * size) > 0 && own.pitch < 0;
  const long long stride = pixel_stride(own, *footprint, transposed ? trial.height : trial.width);
  const int planes = planes_reached(*footprint, plane);
  const bool steps_planes = common_multiple(*footprint, plane) > 0;
  if (own.lanes > 1) return {own.lanes, false, transposed};
  if (steps_planes || planes > 1)
    return {takes_channels || steps_planes ? PlainMemory::as_input : planes, true, transposed};
  if (takes_channels) {
    trial.channels = 4;
    if (pixel_stride(own, trial.footprint(memory).value_or(*footprint), transposed ? trial.height : trial.width) !=
        stride)
      return {PlainMemory::as_input, false, transposed};
  }
  if (stride == 3 || stride == 4) return {static_cast<int>(stride), false, transposed};
  return {PlainMemory::gray_or_open, false, transposed};
}

bool names_register(const std::vector<const ptx::Function*>& functions, std::string_view name) {
  return std::ranges::any_of(functions, [&](const ptx::Function* function) {
    return std::ranges::any_of(function->body, [&](const ptx::Statement& statement) {
      return std::ranges::count(statement.operands, name) > 0;
    });
  });
}

std::array<long long, 2> shrinking(const PlainKernel& kernel, const TrialLaunch& trial) {
  const auto pixel_steps = [&](MemoryRole role) -> std::array<long long, 2> {
    const auto memory = std::ranges::find(kernel.memories, role, &PlainMemory::role);
    const auto footprint =
        memory != kernel.memories.end() ? trial.footprint(memory - kernel.memories.begin()) : std::nullopt;
    if (!footprint) return {};
    const auto [pixel, row] = strides_in(trial, *memory, false);
    return {footprint->thread_step[0] / pixel, footprint->thread_step[1] / row};
  };
  const std::array<long long, 2> reads = pixel_steps(MemoryRole::input);
  if (!has_role(kernel, ScalarRole::width) || !has_role(kernel, ScalarRole::result_width) ||
      pixel_steps(MemoryRole::output) != std::array{1LL, 1LL} || std::ranges::min(reads) < 1)
    return {1, 1};
  return reads;
}

std::array<std::string, 3> covering_grid(const PlainKernel& kernel, TrialLaunch trial, std::array<bool, 3> axes,
                                         bool transposed) {
  std::array<std::string, 3> grid{covering(axes[1] ? "result_width" : "result_width * result_height", kernel.block[0]),
                                  axes[1] ? covering("result_height", kernel.block[1]) : "1", "1"};
  const auto reference = grid_reference(kernel, trial);
  if (!reference) return grid;
  const PlainMemory& memory = kernel.memories[reference->first];
  const ptx::Thread::Index& steps = reference->second.block_step;
  const long long size = size_of(memory.number);
  const auto [pixel, row] = strides_in(trial, memory, transposed);
  const long long plane = row * (transposed ? trial.width : trial.height);
  trial.channels = 4;
  const ptx::Thread::Index with_four = trial.footprint(reference->first).value_or(reference->second).block_step;
  const bool has_rows =
      std::ranges::any_of(steps, [&](long long step) { return step != 0 && step % row == 0 && step % plane != 0; });

  for (std::size_t axis = 0; axis < 3; ++axis) {
    const long long step = std::abs(steps.at(axis));
    // Where threads take single samples, a block's step does not grow with the channels.
    const bool by_samples =
        memory.channels == PlainMemory::as_input && !memory.planar && with_four.at(axis) == steps.at(axis);
    if (step == 0) continue;
    if (step % plane == 0 || (axis == 2 && step < pixel)) {
      grid.at(axis) = memory.planar || step < pixel ? covering("channels", kernel.block.at(axis)) : "1";
    } else if (step % row == 0) {
      grid.at(axis) = covering("result_height", static_cast<double>(step) / static_cast<double>(row));
    } else if (step < row) {
      const std::string length =
          fmt::format("result_width{}{}", has_rows ? "" : " * result_height", by_samples ? " * channels" : "");
      grid.at(axis) = covering(length, static_cast<double>(step) / static_cast<double>(by_samples ? size : pixel));
    }
  }
  return grid;
}

}  // namespace tt::rtc
