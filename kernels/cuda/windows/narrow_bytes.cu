#include <algorithm>

#include "kernels/cuda/select.cuh"
#include "kernels/cuda/windows/narrow_bytes.cuh"

namespace tt::cuda {
namespace {

/// Each treats every channel alike, and alone.
constexpr std::array<Selector, 4> lenders{select_sobel_bytes, select_tensor_blur, select_running_sums,
                                          select_pick_bytes};

template <class... Gathers>
int radius_of(const Pass& pass) {
  return ((pass.as<Gathers>() != nullptr ? pass.as<Gathers>()->radius : 0) + ...);
}

template <int Channels>
bool add_bands(LaunchList& list, const Pass& pass) {
  const ImageDesc source = list.desc(pass.inputs[0]);
  const int reach = pass.as<Sobel>() != nullptr ? 1 : radius_of<SymmetricBlur, Box, Dilate, Erode, Median>(pass);
  const Bands bands{{}, divide_up(source.height, 4 / Channels), reach};
  if (reach == 0 || bands.height < 2 * reach) return false;

  using Plain = PlainWriter<Bytes<Channels>>;
  const bool plain = Plain::suits(list, pass);
  const ImageDesc stacked{source.width, bands.height + 2 * reach};
  const int before = list.add_scratch(stacked);
  const int after = list.add_scratch(stacked.with_sample(plain ? Sample::u8 : Sample::f32));
  Pass inner = pass.reading(before).writing(after);
  inner.first_lanes = Lanes::four;
  const LaunchConfig config = Bands::config(stacked);
  append(list,
         launch_of<PlainWriter<Bytes<4>>>(list, pass.writing(before), SetUp<StackBands<Channels>>{{bands}, config}));
  if (std::none_of(lenders.begin(), lenders.end(), [&](Selector lender) { return lender(list, inner); })) return false;
  return append(list,
                plain ? launch_of<Plain>(list, pass.reading(after), SetUp<PartBands<Channels, true>>{{bands}, config})
                      : launch_of(list, pass.reading(after), SetUp<PartBands<Channels, false>>{{bands}, config}));
}

}  // namespace

bool select_narrow_bytes(LaunchList& list, const Pass& pass) {
  const ImageDesc desc = list.desc(pass.inputs[0]);
  if (desc.format.sample != Sample::u8 || desc.format.channels > 2 || desc.alpha != Alpha::none) return false;
  if (list.target.exported) return false;  // Its scratch images have no other image's height.
  const std::size_t launches = list.launches.size();
  if (desc.format.channels == 1 ? add_bands<1>(list, pass) : add_bands<2>(list, pass)) return true;
  list.launches.resize(launches);
  return false;
}

}  // namespace tt::cuda
