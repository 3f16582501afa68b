#include "engine/self_test.hpp"

#include <vector>

#include "core/cuda/owners.hpp"
#include "interop/integer_texture.hpp"
#include "interop/mapping.hpp"

namespace tt {
namespace {

/// Its rows need padding, and its tiles are cut at both edges.
constexpr ImageDesc tested{2041, 1027, {Sample::u16, 4}};

/// They take turns, so a value that is left over from either of the last two maps is wrong.
constexpr int pattern_count = 3;

Frame known_pattern(int pattern, bool corrupted) {
  Frame frame = Frame::allocate(tested);
  const ImageView view = frame.view();
  for (int y = 0; y < tested.height; ++y) {
    for (int x = 0; x < tested.width; ++x) view.row<cuda::Rgba16>(y)[x] = cuda::known_pixel(pattern, x, y);
  }
  if (corrupted) view.row<cuda::Rgba16>(tested.height - 1)[tested.width - 1].channel[3] ^= 1U;
  return frame;
}

}  // namespace

cuda::FetchCounts run_self_test(unsigned long long fetches, bool corrupted) {
  std::vector<IntegerTexture> patterns;
  patterns.reserve(pattern_count);
  for (int pattern = 0; pattern < pattern_count; ++pattern) patterns.emplace_back(known_pattern(pattern, corrupted));

  cuda::FetchCounts counts;
  const cuda::Stream stream = cuda::make_stream();
  const cuda::DeviceMemory sums = cuda::allocate_device(sizeof(counts));
  cuda::check(cudaMemsetAsync(sums.get(), 0, sizeof(counts), stream.get()), "clear the counts");
  PixelBuffer buffer(tested);
  for (unsigned long long round = 0; round * tested.pixels() < fetches; ++round) {
    const auto pattern = static_cast<int>(round % pattern_count);
    patterns[pattern].copy_to(buffer);
    const Mapping mapping(std::array<GlImage*, 1>{&buffer}, stream.get());
    cuda::count_fetches(mapping.texture<cuda::Rgba16>(buffer), mapping.pitched<cuda::Rgba16>(buffer), pattern,
                        static_cast<cuda::FetchCounts*>(sums.get()), stream.get());
  }
  cuda::check(cudaMemcpyAsync(&counts, sums.get(), sizeof(counts), cudaMemcpyDeviceToHost, stream.get()),
              "fetch the counts");
  cuda::check(cudaStreamSynchronize(stream.get()), "run the self-test");
  return counts;
}

}  // namespace tt
