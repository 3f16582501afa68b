#include "media/kitti_flow.hpp"

#include "core/pixels/texel.hpp"

namespace tt {
namespace {

using Vector = Texel<float, 2>;
constexpr float unknown = 1e10F;

}  // namespace

Frame kitti_flow(const Frame& coded) {
  const ImageView from = coded.view();
  Frame flow = Frame::allocate({from.desc.width, from.desc.height, Vector::format, Alpha::none, plain_data});
  const auto value = [](std::uint16_t code) { return static_cast<float>(code - 32768) / 64; };
  for (int y = 0; y < from.desc.height; ++y) {
    auto* const row = flow.view().row<Vector>(y);
    for (int x = 0; x < from.desc.width; ++x) {
      const auto& codes = from.row<Texel<std::uint16_t, 4>>(y)[x].channel;
      row[x] = codes[2] != 0 ? Vector{{value(codes[0]), value(codes[1])}} : Vector{{unknown, unknown}};
    }
  }
  return flow;
}

bool match_kitti_flow(Frame& a, Frame& b) {
  Frame& coded = may_be_kitti_flow(a.desc) ? a : b;
  Frame& other = &coded == &a ? b : a;
  if (!may_be_kitti_flow(coded.desc) || !other.desc.holds_vectors() || !a.desc.same_size(b.desc)) return false;
  coded = kitti_flow(coded);
  const Frame masked = Frame::allocate(coded.desc);
  const ImageView from = other.view();
  with_texel_type(from.desc.format, [&]<class Stored>(Stored) {
    for (int y = 0; y < from.desc.height; ++y) {
      const Vector* const truth = coded.view().row<Vector>(y);
      auto* const row = masked.view().row<Vector>(y);
      for (int x = 0; x < from.desc.width; ++x)
        row[x] = truth[x].channel[0] == unknown
                     ? truth[x]
                     : encode<Vector>(decode(from.row<Stored>(y)[x], Lanes::pair), Lanes::pair);
    }
  });
  other = masked;
  return true;
}

}  // namespace tt
