// Pictures that another program shows, as sources in the window.
#include <gmock/gmock.h>

#include "interop/share/sender.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

class Received : public Viewer {
 protected:
  Received() { setenv("XDG_RUNTIME_DIR", tools.path().c_str(), 1); }

  void show(const std::string& name, void* first, const share::Layout& layout, NamedEncoding encoding = {}) {
    ASSERT_TRUE(eventually([] { return static_cast<bool>(share::connect_to_viewer(share::meeting_folder())); }));
    sender.send(name, {first, nullptr, layout, encoding}, std::nullopt, nullptr);
    sender.flush(std::chrono::steady_clock::now() + std::chrono::seconds(30));
  }

  void show(const std::string& name, const Frame& frame) {
    show(name, frame.view().data,
         ArrayLayout{Number::u8, {{frame.desc.height, frame.view().pitch}, {frame.desc.width, 4}, {3, 1}}});
  }

  bool comes_to_be(const Frame& expected) {
    window();  // Until a frame has passed, there may be no result to save.
    return eventually([&] { return max_difference(result(), expected) <= one_level; });
  }

  share::Sender sender{"false"};
};

TEST_F(Received, AreFilteredKeptAndSteppedThrough) {
  open({"in.png", "-f", "invert"});
  const std::array frames{random_frame(picture.desc, 2), random_frame(picture.desc, 3), random_frame(picture.desc, 4)};
  show("one", frames[0]);
  EXPECT_TRUE(comes_to_be(run_on_cpu({"invert"}, frames[0])));
  show("one", frames[1]);
  show("two", frames[2]);
  EXPECT_TRUE(comes_to_be(run_on_cpu({"invert"}, frames[1])));
  press("comma");
  EXPECT_TRUE(comes_to_be(run_on_cpu({"invert"}, frames[0])));
  press("Right");
  EXPECT_TRUE(comes_to_be(run_on_cpu({"invert"}, frames[2])));
}

TEST_F(Received, CanBeANamedInput) {
  open({"in.png", "--input", "w=show:other", "-f", "difference:with=w"});
  show("other", picture);
  EXPECT_TRUE(comes_to_be(run_on_cpu({"exposure:stops=-20"}, picture)));
}

TEST_F(Received, LabelsGetAFittingRange) {
  open({"show:labels"});
  std::vector<int> labels(301 * 151);
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = 1000 + static_cast<int>(i % 301) / 100;
  show("labels", labels.data(), ArrayLayout{Number::i32, {{151, 4 * 301}, {301, 4}}});
  window();
  press("1");
  const Frame thirds = make_frame(picture.desc.with_channels(1).with_sample(Sample::f32),
                                  [](int x, int) { return splat(std::floor(static_cast<float>(x) / 100) / 3); });
  EXPECT_TRUE(eventually(
      [&] { return max_difference(middle_of_view(picture.desc), run_on_cpu({"colormap"}, thirds)) <= 2 * one_level; }));
}

TEST_F(Received, AWrongLayoutIsFixed) {
  open({"show:dump"});
  show("dump", picture.view().data, RawLayout::parse("301x151:bgra8"));
  ASSERT_TRUE(eventually([&] { return std::lround(pixel_at(window(), 14, 129).r * 255) == 48; }));
  click({100, 129});
  click({100, 160});
  type("200");
  press("Return");
  EXPECT_TRUE(eventually([&] { return result().desc.width == 200; }));
}

TEST_F(Received, AreInTheEncodingThatTheSenderStates) {
  open({"in.png"});
  show("light", picture.view().data, RawLayout::parse("301x151:rgba8"), NamedEncoding::linear);
  const float expected = linear_to_srgb(pixel_at(picture, 5, 5).g);
  window();
  EXPECT_TRUE(eventually([&] { return std::abs(pixel_at(result(), 5, 5).g - expected) <= one_level; }));
}

}  // namespace
}  // namespace tt::test
