#include "kernels/filters/channels/colormap.hpp"
#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

class Overlays : public SessionTest {
 protected:
  /// A black picture of 40x30, so that a pixel is 20 of the screen's.
  void show_picture(const Words& stages = {}) {
    open({"show:a"}, stages);
    send("a", Tensor::flat(40, 30, 0));
  }

  void lay_over(Role role, const Tensor& tensor, const Words& texts = {}) {
    send(std::string(name_of(role)), tensor, {.role = role, .on = "a", .texts = texts});
    settle([&] { return !status_of(0).overlays.empty(); });
  }

  void change_overlay(const std::function<void(Overlay&)>& change) {
    std::vector<Overlay> all = document().source().overlays;
    change(all.at(0));
    execute(edit::SetOverlays{all});
  }

  static Tensor table(const std::vector<float>& numbers, long long columns) {
    return Tensor::of(Number::f32, {std::ssize(numbers) / columns, columns}, numbers);
  }

  /// Half the picture's size: background, then 1 from x = 10, then 2 from x = 15.
  static Tensor labels() {
    std::vector<std::int64_t> values(15 * 20);
    for (int place = 0; std::int64_t& value : values) value = std::max(place++ % 20 / 5 - 1, 0);
    return Tensor::of(Number::i64, {15, 20}, values);
  }

  static unsigned class_colour(int label) { return Colormap{Colormap::Map::categorical}.colours()[label]; }
};
TT_IN_BOTH_MODES(Overlays);

TEST_P(Overlays, AMaskOfAnySizeIsFilledOutlinedOrHidden) {
  show_picture();
  lay_over(Role::mask, labels(), {"background", "road", "car"});
  change_overlay([](Overlay& mask) { mask.opacity = 1; });
  EXPECT_EQ(colour_at(0, {19.9, 15}), 0);
  EXPECT_EQ(colour_at(0, {20.1, 15}), class_colour(1));
  EXPECT_EQ(colour_at(0, {35, 15}), class_colour(2));

  value_at(0, {35, 15});
  const OverlayStatus& probed = status_of(0).overlays.at(0);
  EXPECT_EQ(probed.names->at(std::lround(probed.values.at(required(probed.values.pointed))->r)), "car");

  change_overlay([](Overlay& mask) { mask.outline = true; });
  EXPECT_EQ(colour_at(0, {20.05, 15}), class_colour(1));
  EXPECT_EQ(colour_at(0, {20.2, 15}), 0);
  change_overlay([](Overlay& mask) { mask.visible = false; });
  EXPECT_EQ(colour_at(0, {20.05, 15}), 0);
}

TEST_P(Overlays, AHeatMapSpansItsOwnRange) {
  show_picture();
  lay_over(Role::heatmap, table({-3, 0, 1, 5}, 2));
  change_overlay([](Overlay& heat) { heat.opacity = 1; });
  EXPECT_EQ(status_of(0).overlays.at(0).range, (std::array{-3.0, 5.0}));
  const unsigned* const palette = Colormap{static_cast<Colormap::Map>(heat_palette)}.colours();
  EXPECT_EQ(colour_at(0, {5, 5}), palette[0]);
  EXPECT_EQ(colour_at(0, {35, 25}), palette[Colormap::knots - 1]);
}

TEST_P(Overlays, BoxesAreAsThinAtAnyZoomAndHaveTheirClassesColours) {
  show_picture();
  lay_over(Role::mask, labels(), {"background", "road", "car"});
  lay_over(Role::boxes, table({4, 4, 12, 20}, 4), {"car 0.93"});
  for (const double zoom : {20.0, 200.0}) {
    execute(edit::SetView{id_of(0), View{}.placed(zoom, {0.1, 0.4})});
    EXPECT_EQ(colour_at(0, {4, 12}), class_colour(2));
    EXPECT_EQ(colour_at(0, {4 + 3 / zoom, 12}), 0);
  }
}

TEST_P(Overlays, PointsLinesAndArrowsLieWhereTheirNumbersSay) {
  show_picture();
  lay_over(Role::points, table({3, 4}, 2));
  lay_over(Role::lines, table({10, 25, 30, 25}, 4));
  EXPECT_NE(colour_at(0, {3.5, 4.5}), 0);
  EXPECT_EQ(colour_at(0, {3, 4}), 0);
  EXPECT_NE(colour_at(0, {20, 25.5}), 0);
  EXPECT_EQ(colour_at(0, {31, 25.5}), 0);

  // Cells of 10x10 pixels, of which the first points at the one below it.
  lay_over(Role::flow, Tensor::floats({3, 4, 2}, [](int place) { return place == 1 ? 1 : 0; }));
  EXPECT_NE(colour_at(0, {5, 10}), 0);
  EXPECT_EQ(colour_at(0, {10, 5}), 0);
}

TEST_P(Overlays, RowsWithNanAreCountedAndLeftOutAndNoRowsClearTheRest) {
  show_picture();
  lay_over(Role::boxes, table({NAN, 1, 2, 3, 4, 4, 12, 20, 1, 2, INFINITY, 4, 1e30F, -1e30F, 3e30F, 1}, 4),
           {"a", "b", "c", "d"});
  const Shapes shapes = *status_of(0).overlays.at(0).shapes;
  EXPECT_EQ(shapes.left_out, 2);
  EXPECT_THAT(shapes.labels, testing::ElementsAre("b", "d"));
  EXPECT_NE(colour_at(0, {4, 12}), 0);
  lay_over(Role::boxes, table({}, 4));
  EXPECT_EQ(colour_at(0, {4, 12}), 0);
}

TEST_P(Overlays, AWrongShapeOrTooManyRowsAreRefusedAtTheCall) {
  show_picture();
  EXPECT_REFUSED(lay_over(Role::boxes, table({1, 2, 3}, 3)), UsageError, "(N, 4), as x1, y1, x2, y2, not (1, 3)");
  EXPECT_REFUSED(lay_over(Role::boxes, table(std::vector<float>(4'000'000), 4)), UsageError, "at most 10000 boxes");
  EXPECT_REFUSED(lay_over(Role::boxes, table({1, 2, 3, 4}, 4), {"a", "b"}), UsageError, "2 labels");
  EXPECT_REFUSED(lay_over(Role::mask, Tensor::floats({21, 30, 40}, [](int) { return 0; })), UsageError, "argmax");
  EXPECT_REFUSED(lay_over(Role::flow, Tensor::flat(8, 8, 0)), UsageError, "two channels");
  settle();
  EXPECT_TRUE(document().source().overlays.empty());
}

TEST_P(Overlays, TheyFollowAResizeAndGoWhenPixelsAreMoved) {
  show_picture({"resize:scale=2"});
  lay_over(Role::boxes, table({4, 4, 12, 20}, 4));
  EXPECT_NE(colour_at(0, {8, 24}), 0);
  execute(edit::AddStage{"flip"});
  EXPECT_FALSE(status_of(0).overlays_fit);
  EXPECT_EQ(colour_at(0, {8, 24}), 0);
}

TEST_P(Overlays, FilesCanBeOverlays) {
  const std::string picture = file("a.png", make_frame({40, 30}, [](int, int) { return Rgba{0, 0, 0, 1}; }));
  write_file(folder / "boxes.npy", npy_file("<f4", "(1, 4)", table({4, 4, 12, 20}, 4).bytes));
  const auto two_at_right = [](int x, int /*y*/) { return splat(x < 20 ? 0 : 2.0F / 255); };
  open({picture});
  execute(edit::AddOverlay{
      picture, {.source = file("mask.png", make_frame({40, 30, {Sample::u8, 1}}, two_at_right)), .opacity = 1}});
  execute(edit::AddOverlay{picture, {Role::boxes, (folder / "boxes.npy").string()}});
  execute(edit::AddOverlay{picture, {Role::points, (folder / "boxes.npy").string() + "x"}});
  EXPECT_EQ(colour_at(0, {30, 12}), class_colour(2));
  EXPECT_NE(colour_at(0, {4, 12}), 0);
  EXPECT_THAT(status_of(0).overlays.at(2).error, HasSubstr("boxes.npyx"));
}

}  // namespace
}  // namespace tt::test
