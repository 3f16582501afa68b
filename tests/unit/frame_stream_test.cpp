// What the served viewer sends to a page, on a simulated link.
#include <gmock/gmock.h>

#include <random>

#include "app/web/stream/frame_encoder.hpp"
#include "app/web/stream/link_estimate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

constexpr ImageDesc served_window{333, 201, {Sample::u8, 3}};

web::Screen screen_of(const Frame& frame) { return {frame.view(), frame.owner}; }

/// A lossy patch is drawn as black, so that one which is never made exact shows.
void draw_patches(const std::vector<web::Patch>& patches, const Frame& canvas) {
  for (const auto& [region, lossy, bytes] : patches) {
    const ImageView part = canvas.view().part(region.x, region.y, region.width, region.height);
    unpack(lossy ? make_frame(part.desc, [](int, int) { return splat(0); }) : decode_image(bytes), part);
  }
}

TEST(FrameEncoder, TheCanvasEqualsTheWindowWheneverItIsCalledExact) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  web::FrameEncoder encoder;
  const Frame canvas = random_frame(served_window, 0);
  Frame window = random_frame(served_window, 1);
  int times_exact = 0;
  for (int step = 0; step < 300; ++step) {
    if (below(5) == 0) {
      const Region changed = Region::between({below(333), below(201)}, {below(333), below(201)});
      const Frame next = Frame::allocate(served_window);
      unpack(window, next.view());
      const ImageView part = next.view().part(changed.x, changed.y, changed.width, changed.height);
      unpack(random_frame(part.desc, step), part);
      window = next;
    }
    encoder.show(screen_of(window));
    draw_patches(encoder.encode(0.06 * step, 1e5 * (1 + below(20))), canvas);
    EXPECT_EQ(encoder.exact(), !encoder.next_due());
    if (!encoder.exact()) continue;
    ++times_exact;
    ASSERT_EQ(max_difference(canvas, window), 0) << step;
    EXPECT_THAT(encoder.encode(0.06 * step, 1e6), testing::IsEmpty());
  }
  EXPECT_GT(times_exact, 50);
  EXPECT_LT(times_exact, 280);
}

TEST(FrameEncoder, QualityFollowsTheLink) {
  const auto settled_size = [](double bytes_per_second) {
    web::FrameEncoder encoder;
    std::size_t size = 0;
    for (unsigned step = 0; step < 12; ++step) {
      encoder.show(screen_of(random_frame({640, 400, {Sample::u8, 3}}, step)));
      size = encoder.encode(0.01 * step, bytes_per_second).at(0).bytes.size();
    }
    return size;
  };
  EXPECT_GT(settled_size(1e8), 150'000);
  EXPECT_THAT(settled_size(1.25e6), testing::AllOf(testing::Gt(20'000), testing::Lt(80'000)));
  EXPECT_LT(settled_size(1e5), 10'000);
}

TEST(LinkEstimate, FindsTheThroughputBehindALongRoundTrip) {
  web::LinkEstimate link(0.1);
  double free_at = 0;
  std::deque<double> acknowledged_at;
  double now = 0;
  for (int frame = 0; frame < 30; ++frame) {
    if (!link.has_room()) {
      now = acknowledged_at.front();
      acknowledged_at.pop_front();
      link.note_acknowledged(now);
    }
    link.note_sent(50'000, now);
    free_at = std::max(free_at, now) + 50'000 / 1.25e6;
    acknowledged_at.push_back(free_at + 0.1);
  }
  EXPECT_EQ(acknowledged_at.size(), 2);
  EXPECT_NEAR(link.bytes_per_second(), 1.25e6, 1e4);
}

}  // namespace
}  // namespace tt::test
