// A contact sheet in one read of the batch. Each block copies a run of one picture's pixels into its tile, and adds
// their range to the tile's and the sheet's with atomics. A second kernel moves those ranges into their image.
#include <cub/block/block_reduce.cuh>

#include "core/cuda/owners.hpp"
#include "kernels/cuda/pixelwise/stored_as.cuh"
#include "kernels/sheet.hpp"

namespace tt::cuda {
namespace {

constexpr int threads = 256;

/// Enough to hide the block's reduction, and few enough that one large picture fills the GPU.
constexpr int pixels_per_block = 16 * threads;

struct Batch {
  int axis_count;
  ArrayAxis axes[ArrayLayout::max_axes];

  __device__ long long offset(long long entry) const {
    long long bytes = 0;
    for (int axis = axis_count - 1; axis >= 0; entry /= axes[axis--].size)
      bytes += entry % axes[axis].size * axes[axis].stride;
    return bytes;
  }
};

/// A `TileRange` in which every member only grows, from 0, so that `atomicMax` merges two.
struct PartialRange {
  unsigned negated_low;
  unsigned high;
  unsigned not_finite;
  unsigned varies;

  __device__ PartialRange merged(const PartialRange& other) const {
    return {max(negated_low, other.negated_low), max(high, other.high), not_finite | other.not_finite,
            varies | other.varies};
  }

  __device__ void add_to(PartialRange* sum) const {
    atomicMax(&sum->negated_low, negated_low);
    atomicMax(&sum->high, high);
    atomicMax(&sum->not_finite, not_finite);
    atomicMax(&sum->varies, varies);
  }
};

/// Floats as unsigned numbers in the same order. No finite one gives 0.
__device__ unsigned ordered(float value) {
  const unsigned bits = __float_as_uint(value);
  return bits >> 31 != 0 ? ~bits : bits | 0x80000000U;
}

__device__ float from_ordered(unsigned key) {
  return key == 0 ? -INFINITY : __uint_as_float(key >> 31 != 0 ? key & 0x7FFFFFFFU : ~key);
}

template <class T>
__global__ void __launch_bounds__(threads)
    copy_tiles(const __grid_constant__ SheetLayout layout, const __grid_constant__ Planes first,
               const __grid_constant__ Batch batch, const ImageView out, PartialRange* ranges) {
  const int tile = blockIdx.y;
  const long long offset = batch.offset(layout.first + tile);
  Planes planes = first;
  planes.is_yuv = false;
#pragma unroll
  for (Plane& plane : planes.at) plane.first += offset;
  const Pixel corner = layout.corner(tile);
  const int ranged = ranged_channels(layout.entry);
  const Rgba top_left = planes.read<T>(0, 0);

  PartialRange range{};
  const int end = min((blockIdx.x + 1) * pixels_per_block, planes.width * planes.height);
  for (int i = blockIdx.x * pixels_per_block + threadIdx.x; i < end; i += threads) {
    const int x = i % planes.width;
    const int y = i / planes.width;
    const Rgba c = planes.read<T>(x, y);
#pragma unroll
    for (int channel = 0; channel < 4; ++channel) {
      const float value = lane_of(c, channel);
      const bool counts = isfinite(value) && channel < ranged;
      range = range.merged({counts ? ordered(-value) : 0, counts ? ordered(value) : 0, !isfinite(value),
                            value != lane_of(top_left, channel)});
    }
    if (layout.step == 1) {
      store_unpacked<T>(out, corner.x + x, corner.y + y, c, planes.channels);
    } else if (x % layout.step == 0 && y % layout.step == 0) {
      store_unpacked<T>(out, corner.x + x / layout.step, corner.y + y / layout.step, c, planes.channels);
    }
  }

  using Reduce = cub::BlockReduce<PartialRange, threads>;
  __shared__ typename Reduce::TempStorage storage;
  range = Reduce(storage).Reduce(range, [](const PartialRange& a, const PartialRange& b) { return a.merged(b); });
  if (threadIdx.x != 0) return;
  range.add_to(ranges + tile + 1);
  range.add_to(ranges);
}

/// It also clears the partial ranges for the next sheet.
__global__ void publish_ranges(PartialRange* ranges, const ImageView out) {
  const int i = blockIdx.x * SheetLayout::ranges_width + threadIdx.x;
  const PartialRange range = ranges[i];
  ranges[i] = {};
  const Texel<float, 4> texel{{-from_ordered(range.negated_low), from_ordered(range.high),
                               static_cast<float>(range.not_finite), static_cast<float>(range.varies)}};
  store_value(out, threadIdx.x * sizeof(texel), blockIdx.x, texel);
}

using TileCopier = void (*)(SheetLayout, Planes, Batch, ImageView, PartialRange*);

TileCopier copier_of(Number number) {
  return with_number_type(number, []<class T>(T) -> TileCopier { return copy_tiles<T>; });
}

}  // namespace

void SheetBuilder::build(const SheetLayout& layout, const Frame& entry, const std::vector<ArrayAxis>& batch,
                         const ImageView& pixels, const ImageView& ranges, StreamHandle stream) {
  if (!partial_ranges_) {
    constexpr std::size_t bytes = (SheetLayout::max_tiles + SheetLayout::ranges_width) * sizeof(PartialRange);
    const auto memory = std::make_shared<DeviceMemory>(allocate_device(bytes));
    check(cudaMemsetAsync(memory->get(), 0, bytes, stream), "clear memory");
    partial_ranges_ = {memory, memory->get()};
  }
  Batch axes{};
  for (const ArrayAxis& axis : batch) axes.axes[axes.axis_count++] = axis;
  auto* const partial = static_cast<PartialRange*>(partial_ranges_.get());
  const Planes planes = entry.as_planes();
  const dim3 grid(divide_up(planes.width * planes.height, pixels_per_block), layout.count);
  copier_of(planes.number)<<<grid, threads, 0, stream>>>(layout, planes, axes, pixels, partial);
  publish_ranges<<<ranges.desc.height, SheetLayout::ranges_width, 0, stream>>>(partial, ranges);
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace tt::cuda
