#include "kernels/cpu/rows.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "kernels/cpu/clones.hpp"

namespace tt::cpu {
namespace {

/// In a child of fork, OpenMP would wait for ever for its parent's threads.
const pid_t first_process = getpid();

/// For less, waking threads and waiting for them takes longer than the work.
constexpr double cost_worth_threads = 1e5;

// Photographs are four bytes a pixel. As flat runs of samples, their conversion is vectorised.
constexpr Format four_bytes{Sample::u8, 4};

TT_ALSO_FOR("avx2")
void from_bytes(const unsigned char* from, float* to, std::size_t count) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) to[i] = to_float(from[i]);
}

TT_ALSO_FOR("avx2")
void to_bytes(const float* from, unsigned char* to, std::size_t count) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) to[i] = from_float<unsigned char>(from[i]);
}

void make_opaque(std::span<Rgba> pixels) {
  for (Rgba& pixel : pixels) pixel.a = 1;
}

}  // namespace

void read_row(const Reader& reader, int x, int y, std::span<Rgba> pixels) {
  const ImageDesc& desc = reader.view.desc;
  const int count = static_cast<int>(pixels.size());
  const int row = resolve(y, desc.height, reader.border);
  const int first = row < 0 ? count : std::clamp(-x, 0, count);
  const int last = std::clamp(desc.width - x, first, count);
  for (int i = 0; i < first; ++i) pixels[i] = reader(x + i, y);
  for (int i = last; i < count; ++i) pixels[i] = reader(x + i, y);
  if (first == last) return;

  const std::span inside = pixels.subspan(first, last - first);
  with_texel_type(desc.format, [&]<class Stored>(Stored) {
    const Stored* const stored = reader.view.row<Stored>(row) + (x + first);
    if constexpr (Stored::format == four_bytes) return from_bytes(stored->channel, &inside[0].r, 4 * inside.size());
    for (std::size_t i = 0; i < inside.size(); ++i) inside[i] = decode(stored[i], Lanes::four);
  });
  if (reader.lanes == Lanes::rgb) {
    make_opaque(inside);
    return;
  }
  if (reader.lanes >= Lanes::rgba && !reader.premultiply) return;
  for (const Reader local = reader; Rgba & pixel : inside) pixel = local.interpret(pixel);
}

void write_row(const Writer& writer, int x, int y, std::span<Rgba> pixels) {
  constexpr std::size_t run = 32;
  for (std::size_t first = 0; writer.step_count > 0 && first < pixels.size(); first += run) {
    const std::span part = pixels.subspan(first, std::min(run, pixels.size() - first));
    Patch<1, run> patch{.x = x + static_cast<int>(first), .y = y, .row_step = 0, .pixels = {}};
    std::ranges::copy(part, patch.pixels[0]);
    writer.run_steps(patch);
    std::copy_n(patch.pixels[0], part.size(), part.begin());
  }
  with_texel_type(writer.view.desc.format, [&]<class Stored>(Stored) {
    Stored* const stored = writer.view.row<Stored>(y) + x;
    if constexpr (Stored::format == four_bytes) {
      if (writer.lanes == Lanes::rgb) make_opaque(pixels);
      return to_bytes(&pixels[0].r, stored->channel, 4 * pixels.size());
    }
    std::ranges::transform(pixels, stored, [lanes = writer.lanes](Rgba pixel) { return encode<Stored>(pixel, lanes); });
  });
}

void in_parallel(const BoundLaunch& launch, int count, std::size_t buffer_size,
                 const std::function<void(int, std::span<Rgba>)>& task) {
  // Allocated out here, as an exception must not leave a parallel region.
  const bool alone = launch.pass.cost < cost_worth_threads || getpid() != first_process;
  const int threads = alone ? 1 : std::min(omp_get_max_threads(), count);
  std::vector<Rgba> buffers(buffer_size * threads);
#pragma omp parallel for schedule(dynamic, 1 + count / (threads * 16)) num_threads(threads)
  for (int i = 0; i < count; ++i) {
    if (!launch.stop.stop_requested())
      task(i, std::span(buffers).subspan(buffer_size * omp_get_thread_num(), buffer_size));
  }
}

void for_each_tile(const BoundLaunch& launch, int side, int reach, std::size_t spare_size,
                   const std::function<void(const Tile&)>& task) {
  const ImageDesc& desc = launch.out.view.desc;
  const int across = divide_up(desc.width, side);
  const int padded = side + 2 * reach;
  in_parallel(launch, across * divide_up(desc.height, side), padded * padded + side * side + spare_size,
              [&](int number, std::span<Rgba> buffer) {
                const int left = number % across * side;
                const int top = number / across * side;
                const int width = std::min(side, desc.width - left);
                const int height = std::min(side, desc.height - top);
                const int pitch = width + 2 * reach;
                const std::span out = buffer.subspan(padded * padded);
                for (int y = 0; y < height + 2 * reach; ++y)
                  read_row(launch.source(), left - reach, top - reach + y, buffer.subspan(y * pitch, pitch));
                task({width, height, buffer.data(), out.data(), out.subspan(side * side).data()});
                for (int y = 0; y < height; ++y) write_row(launch.out, left, top + y, out.subspan(y * width, width));
              });
}

}  // namespace tt::cpu
