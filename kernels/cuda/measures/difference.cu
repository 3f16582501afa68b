// `DifferenceImage` of two RGBA8 images, four bytes an instruction.
#include "kernels/cuda/pixelwise/quad_layout.cuh"
#include "kernels/cuda/select.cuh"

namespace tt::cuda {
namespace {

constexpr int rows = 2;

struct ByteDifference : TiledQuads<rows> {
  TT_DEVICE void operator()(const auto& in, const auto& out) const {
    const auto patch = own_patch(out.view.desc);
    if (patch.x >= out.view.desc.width) return;
    uint4 a[rows];
    uint4 b[rows];
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const int y = min(patch.y + row * patch.row_step, out.view.desc.height - 1);
      a[row] = in.template bytes<4, 4>(patch.x, y);
      b[row] = in[Input{0}].template bytes<4, 4>(patch.x, y);
    }
#pragma unroll
    for (int row = 0; row < rows; ++row) {
      const uint4 gap{__vabsdiffu4(a[row].x, b[row].x), __vabsdiffu4(a[row].y, b[row].y),
                      __vabsdiffu4(a[row].z, b[row].z), __vabsdiffu4(a[row].w, b[row].w)};
      if (const int y = patch.y + row * patch.row_step; y < out.view.desc.height)
        store_value(out.view, 4 * patch.x, y, gap);
    }
  }
};

}  // namespace

bool select_byte_difference(LaunchList& list, const Pass& pass) {
  using Plain = PlainWriter<Bytes<4>>;
  const ImageDesc desc = list.desc(pass.output);
  return pass.as<DifferenceImage>() != nullptr && Plain::suits(list, pass) && reads_rgba8(list, pass) &&
         reads_rgba8(list, pass, 1) && desc.width % 4 == 0 &&
         append(list,
                precompiled_launch<AnyReaders, Plain>(pass, SetUp<ByteDifference>{{}, ByteDifference::config(desc)}));
}

}  // namespace tt::cuda
