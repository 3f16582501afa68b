#include "kernels/user/plain/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "kernels/pass.hpp"
#include "kernels/user/arithmetic.hpp"
#include "kernels/user/program.hpp"

namespace tt::rtc {
namespace {

/// A pitch is a multiple of this many of its units, as `cudaMallocPitch` would make it.
constexpr long long pitch_step = 512;
constexpr double most_threads = 0x1p34;

long long rounded_up(long long value, long long step) { return (value + step - 1) / step * step; }

class PlainPlanner {
 public:
  PlainPlanner(const PlainKernel& kernel, std::span<const ParamInfo> params, std::span<const Value> values,
               const ImageDesc& input)
      : kernel_(kernel), params_(params), values_(values), input_(input) {
    for (const auto& [fixed, length] :
         {std::pair{kernel.fixed_size[0], input.width}, {kernel.fixed_size[1], input.height}}) {
      if (fixed.second > 0 && fixed.second != length)
        throw Error("the file has {0} as {1}, and the input is {2}x{3}; set {0} to {4}, or resize the input",
                    fixed.first, fixed.second, input.width, input.height, length);
    }
    launch.arguments = kernel.blank;
    result_ = input.with_size(length_of("result-width", kernel.result_size[0]),
                              length_of("result-height", kernel.result_size[1]));
    check_size(result_.width, result_.height);
  }

  /// `images` are the pass's inputs.
  void stage_memories(std::span<const ImageDesc> images) {
    for (int further = 0; const PlainMemory& memory : kernel_.memories) {
      StagedMemory staged{memory.key,        memory.at, memory.kind, 0, memory.role != MemoryRole::numbers,
                          memory.is_result()};
      if (memory.role == MemoryRole::input || memory.role == MemoryRole::in_place) staged.source = 0;
      if (memory.role == MemoryRole::image) staged.source = ++further;
      if (memory.is_image()) staged.layout = layout_of(memory, images[std::max(staged.source, 0)]);
      if (memory.role == MemoryRole::scratch)
        staged.size = std::max(4 * input_.pixels(), 1LL << 16) * size_of(memory.number);
      if (memory.role == MemoryRole::numbers) staged.content = numbers_of(memory);
      staged.size = std::max(staged.size, std::ssize(staged.content) + 0LL);
      if (memory.kind == PlainMemory::Kind::array)
        launch.arguments.put_bytes(memory.at, staged.content.data(), staged.content.size());
      launch.memories.push_back(std::move(staged));
    }
    set_pitches();
  }

  void set_scalars() {
    for (const PlainScalar& scalar : kernel_.scalars) {
      const auto pixels = static_cast<double>(result_.pixels());
      const std::array<double, 8> sizes{
          0,      1.0 * input_.width,  1.0 * input_.height, 1.0 * result_.width, 1.0 * result_.height,
          pixels, pixels * channels(), 1.0 * channels()};
      if (scalar.role == ScalarRole::slider)
        launch.arguments.put_number(scalar.at, scalar.number, std::get<double>(*value_of(scalar.key)));
      if (scalar.role > ScalarRole::slider && scalar.role < ScalarRole::pitch)
        launch.arguments.put_number(scalar.at, scalar.number, sizes.at(static_cast<int>(scalar.role)));
    }
    double threads = 1;
    for (int axis = 0; axis < 3; ++axis) {
      launch.grid.at(axis) = length_of(fmt::format("grid-{}", "xyz"[axis]), kernel_.grid.at(axis));
      threads *= 1.0 * launch.grid.at(axis) * kernel_.block.at(axis);
    }
    if (threads > most_threads || launch.grid[1] > 65535 || launch.grid[2] > 65535)
      throw Error("a grid of {} blocks is too large: a launch has at most 2^34 threads, and 65535 blocks along y and z",
                  fmt::join(launch.grid, "x"));
  }

  ImageDesc result() const {
    const DenseLayout& layout = std::ranges::find(launch.memories, true, &StagedMemory::is_result)->layout;
    // A fourth channel that the input does not have is padding.
    const int own = input_.format.channels;
    const int count = layout.channels == 4 && own != 4 && !input_.transparent() ? 3 : layout.channels;
    const Alpha alpha = count == own || count == 4 ? input_.alpha : Alpha::none;
    ImageDesc desc = result_.with_channels(count, alpha == Alpha::opaque ? Alpha::straight : alpha)
                         .with_sample(stored_as(layout.number));
    desc.colour = suited_to(desc.colour, desc.gray());
    return desc;
  }

  PlainLaunch launch;

 private:
  const Value* value_of(std::string_view key) const {
    const auto found = std::ranges::find_if(params_, [&](const ParamInfo& param) { return param.spec.key == key; });
    return found == params_.end() ? nullptr : &values_[found - params_.begin()];
  }

  /// Those of the first image that the kernel has.
  int channels() const {
    const auto image =
        std::ranges::find_if(launch.memories, [](const StagedMemory& memory) { return memory.layout.channels > 0; });
    return image == launch.memories.end() ? input_.format.channels : image->layout.channels;
  }

  int length_of(const std::string& key, const std::string& expression) const {
    const std::map<std::string, int> sizes{{"width", input_.width},
                                           {"height", input_.height},
                                           {"channels", channels()},
                                           {"result_width", result_.width},
                                           {"result_height", result_.height}};
    const auto length = evaluate(tokens_of(expression), [&](const std::string& name) -> std::optional<Quantity> {
      if (sizes.contains(name)) return Quantity{1.0 * sizes.at(name)};
      const Value* const value = value_of(name);
      return value != nullptr && std::holds_alternative<double>(*value)
                 ? std::optional(Quantity{std::get<double>(*value)})
                 : std::nullopt;
    });
    if (!length || length->value < 1 || length->value > 2e9)
      throw Error("{}={} does not come to a number from 1 up", key, expression);
    return static_cast<int>(length->value);
  }

  DenseLayout layout_of(const PlainMemory& memory, const ImageDesc& source) const {
    if (memory.role == MemoryRole::image && !source.same_size(input_) && memory.kind == PlainMemory::Kind::pointer)
      throw Error("its images must be the same size, but {} is {} and its input {}", memory.key, name_of(source),
                  name_of(input_));
    if (memory.role == MemoryRole::in_place && !result_.same_size(input_))
      throw Error("a kernel that works in place keeps its input's size");
    if (memory.channels == PlainMemory::gray_or_open && !source.gray() && memory.role != MemoryRole::output) {
      throw Error(
          "{0} takes one number for each pixel, and its image has {1} channels; give {0}-channels=1 to make that grey "
          "first",
          memory.key, source.format.channels);
    }
    const int channels =
        memory.channels == PlainMemory::as_input ? input_.format.channels : std::max(memory.channels, 1);
    const ImageDesc& like = memory.is_result() ? result_ : source;
    const long long size = size_of(memory.number);
    const long long column = memory.planar ? size : size * channels;
    const long long row =
        memory.kind == PlainMemory::Kind::pointer ? like.width * column : rounded_up(like.width * column, pitch_step);
    return {memory.number, like.width, like.height, channels, column, row, size, memory.blue_first && channels >= 3};
  }

  /// Images that share a pitch all get the widest one's.
  void set_pitches() {
    std::map<int, long long> pitches;
    for (std::size_t i = 0; i < launch.memories.size(); ++i) {
      const PlainMemory& memory = kernel_.memories[i];
      pitches[memory.pitch] = std::max(pitches[memory.pitch],
                                       rounded_up(launch.memories[i].layout.row / memory.pitch_unit + 1, pitch_step));
    }
    for (std::size_t i = 0; i < launch.memories.size(); ++i) {
      const PlainMemory& memory = kernel_.memories[i];
      DenseLayout& layout = launch.memories[i].layout;
      if (!memory.is_image()) continue;
      if (memory.pitch >= 0) layout.row = pitches[memory.pitch] * memory.pitch_unit;
      if (memory.planar) layout.channel = layout.row * layout.height;
      launch.memories[i].size = layout.row * layout.height * (memory.planar ? layout.channels : 1);
    }
    for (const auto& [scalar, pitch] : pitches) {
      if (scalar >= 0)
        launch.arguments.put_number(kernel_.scalars[scalar].at, kernel_.scalars[scalar].number,
                                    static_cast<double>(pitch));
    }
  }

  std::vector<unsigned char> numbers_of(const PlainMemory& memory) const {
    const std::vector<std::string> words = split(std::get<std::string>(*value_of(memory.key)), " \t,;");
    if (words.empty()) throw UsageError("{0} needs its numbers; give {0}=\"1 2 1\", or the like", memory.key);
    if (memory.kind == PlainMemory::Kind::array && std::ssize(words) > memory.count)
      throw UsageError("{} holds {} numbers, not {}", memory.key, memory.count, words.size());
    std::vector<unsigned char> bytes;
    for (const std::string& word : words)
      std::ranges::copy(bytes_of_number(memory.number, parse_number(memory.key.c_str(), word)),
                        std::back_inserter(bytes));
    return bytes;
  }

  const PlainKernel& kernel_;
  std::span<const ParamInfo> params_;
  std::span<const Value> values_;
  ImageDesc input_;
  ImageDesc result_;
};

}  // namespace

int plan_plain_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                    PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs) {
  const bool was_premultiplied = passes.desc(image).alpha == Alpha::premultiplied;
  std::vector reads{passes.straight(image)};
  reads.insert(reads.end(), inputs.begin(), inputs.end());
  std::vector<ImageDesc> images(reads.size());
  std::ranges::transform(reads, images.begin(), [&](int read) { return passes.desc(read); });

  PlainPlanner planner(*program->plain, params, values, images[0]);
  planner.stage_memories(images);
  planner.set_scalars();
  program->refuse_without_gpu();
  const ImageDesc result = planner.result();
  const UserCall call{.program = program, .plain = std::make_shared<const PlainLaunch>(std::move(planner.launch))};
  const int made = passes.append(
      {.operation = Operation(call), .takes_steps = false, .inputs = reads, .first_lanes = result.lanes()}, result,
      UserCall::reads_for_each_pixel);
  return was_premultiplied && result.alpha == Alpha::straight ? passes.add(Premultiply{}, made) : made;
}

}  // namespace tt::rtc
