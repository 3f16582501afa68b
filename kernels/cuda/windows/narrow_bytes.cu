// Lends the RGBA8 kernels to images of one or two u8 channels. Such an image is cut into four or two bands of rows,
// which are laid over one another as the channels of a lower one, each with the rows that its windows reach.
#include <algorithm>
#include <array>

#include "kernels/cuda/kernels.hpp"
#include "kernels/cuda/pixelwise/quad_layout.cuh"

namespace tt::cuda {
namespace {

/// Each treats every channel alike, and alone.
constexpr std::array lenders{&sobel_bytes,  &blur_tensor_cores, &box_tensor_cores, &box_running_sums,
                             &dilate_bytes, &erode_bytes,       &median_bytes};

struct Bands {
  int height;
  int reach;
};

template <class... Gathers>
int radius_of(const Launch& launch) {
  return ((is<Gathers>(launch) ? launch.as<Gathers>()->radius : 0) + ...);
}

Bands bands_of(const Launch& launch) {
  const ImageDesc& desc = launch.source().view.desc;
  return {divide_up(desc.height, 4 / desc.format.channels),
          is<Sobel>(launch) ? 1 : radius_of<SymmetricBlur, Box, Dilate, Erode, Median>(launch)};
}

template <int Channels>
__global__ void __launch_bounds__(quad_layout::threads)
    stack_bands(const __grid_constant__ Reader in, Bands bands, const ImageView out) {
  using Stored = Texel<unsigned char, Channels>;
  using Word = SurfaceWord<4 * Channels>;
  const auto at = quad_layout::own_patch<1>();
  if (at.x >= out.desc.width || at.y >= out.desc.height) return;
  Texel<unsigned char, 4> quad[4];
#pragma unroll
  for (int band = 0; band < 4 / Channels; ++band) {
    const int row = resolve(band * bands.height + at.y - bands.reach, in.view.desc.height, in.border);
    Stored run[4]{};
    if (row >= 0 && at.x + 4 <= out.desc.width) {
      const Word word = load_word<Word>(in.view, at.x * Channels, row);
      memcpy(run, &word, sizeof(word));
    } else if (row >= 0) {
#pragma unroll
      for (int i = 0; i < 3; ++i) {
        const int x = min(at.x + i, out.desc.width - 1);
        run[i] = bits_as<Stored>(load_word<SurfaceWord<Channels>>(in.view, x * Channels, row));
      }
    }
#pragma unroll
    for (int i = 0; i < 4 * Channels; ++i) quad[i % 4].channel[band * Channels + i / 4] = run[i % 4].channel[i / 4];
  }
  store_run(out, at.x, at.y, quad);
}

/// `Plain` is for a result that is stored like the source, with no steps.
template <int Channels, bool Plain>
__global__ void __launch_bounds__(quad_layout::threads)
    part_bands(const __grid_constant__ Reader in, Bands bands, const __grid_constant__ Writer out) {
  const auto at = quad_layout::own_patch<1>();
  if (at.x >= out.view.desc.width || at.y >= bands.height) return;
  if constexpr (Plain) {
    const auto quad = load_word<uint4>(in.view, 4 * at.x, at.y + bands.reach);  // Pooled rows are padded.
#pragma unroll
    for (int band = 0; band < 4 / Channels; ++band) {
      Texel<unsigned char, Channels> run[4];
#pragma unroll
      for (int i = 0; i < 4; ++i)
        run[i] = bits_as<Texel<unsigned char, Channels>>(word_of(quad, i) >> 8 * Channels * band);
      if (const int y = band * bands.height + at.y; y < out.view.desc.height) store_run(out.view, at.x, y, run);
    }
  } else {
    Quads<4 / Channels> patch{at.x, at.y, bands.height};
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const Rgba all = in.stored(at.x + i, at.y + bands.reach);
#pragma unroll
      for (int band = 0; band < 4 / Channels; ++band)
        patch.pixels[band][i] =
            spread({lane_of(all, band * Channels), lane_of(all, band * Channels + Channels - 1)}, out.first_lanes);
    }
    write(out, patch);
  }
}

/// The launch over the stacked bands, as yet with no memory.
Launch stacked(const Launch& launch, Sample result) {
  const Bands bands = bands_of(launch);
  const ImageDesc desc{launch.out.view.desc.width, bands.height + 2 * bands.reach};
  Launch inner = launch;
  inner.in.readers[0] = {.view = {desc}, .border = launch.source().border};
  inner.out = Writer();
  inner.out.view.desc = desc.with_sample(result);
  return inner;
}

const TunedKernel* lender_for(const Launch& inner) {
  const auto found = std::ranges::find_if(lenders, [&](const TunedKernel* kernel) { return kernel->covers(inner); });
  return found != lenders.end() ? *found : nullptr;
}

bool covers(const Launch& launch) {
  const ImageDesc& desc = launch.source().view.desc;
  if (desc.format.sample != Sample::u8 || desc.format.channels > 2 || desc.alpha != Alpha::none) return false;
  const Bands bands = bands_of(launch);
  return bands.reach > 0 && bands.height >= 2 * bands.reach && lender_for(stacked(launch, Sample::u8)) != nullptr;
}

template <int Channels>
void run_with(const Launch& launch) {
  const Bands bands = bands_of(launch);
  const bool plain = launch.out.step_count == 0 && launch.out.view.desc.format == launch.source().view.desc.format;
  Launch inner = stacked(launch, plain ? Sample::u8 : Sample::f32);
  const auto source = launch.backend->acquire(inner.source().view.desc);
  const auto result = launch.backend->acquire(inner.out.view.desc);
  inner.in.readers[0].view = source->view;
  inner.out.view = result->view;
  const Shape shape = quad_layout::shape_for(inner, 1);
  start(launch, stack_bands<Channels>, shape, launch.source(), bands, source->view);
  lender_for(inner)->run(inner);
  start(launch, plain ? part_bands<Channels, true> : part_bands<Channels, false>, shape, Reader{result->view}, bands,
        launch.out);
}

void run(const Launch& launch) {
  launch.source().view.desc.format.channels == 1 ? run_with<1>(launch) : run_with<2>(launch);
}

}  // namespace

const TunedKernel narrow_bytes{covers, run};

}  // namespace tt::cuda
