#include "app/session/render/thumbnail_atlas.hpp"
#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Panes = SessionTest;
TT_IN_BOTH_MODES(Panes);

Frame grey_picture(int width, int height, int level) {
  return make_frame({width, height, {Sample::u8, 3}},
                    [level](int /*x*/, int /*y*/) { return splat(static_cast<float>(level) / 255); });
}

TEST_P(Panes, TileGivesEachSourceAPaneAndGoesBack) {
  open({file("noisy/0.png", grey_picture(40, 30, 10)), file("clean/0.png", grey_picture(40, 30, 20)),
        file("clean/1.png", grey_picture(8, 8, 30))});
  execute(edit::Tile{});
  EXPECT_THAT(titles(), ElementsAre("noisy/0.png", "clean/0.png", "1.png"));
  for (unsigned pane = 0; pane < 3; ++pane) EXPECT_EQ(colour_at(pane, {4, 4}), grey(10 * (pane + 1)));

  execute(edit::SelectPane{id_of(1)});
  execute(edit::Enlarge{true});
  EXPECT_EQ(layout_of(1).area.width, window.width);
  EXPECT_REFUSED(layout_of(0), Error, "cannot be seen");
  execute(edit::Enlarge{false});
  execute(edit::Tile{});
  EXPECT_THAT(titles(), ElementsAre("clean/0.png"));
}

TEST_P(Panes, ShowAnyStageTheResultOrADifference) {
  open({file("a.png", grey_picture(40, 30, 100))}, {"invert", "threshold"});
  execute(edit::Tile{});
  execute(edit::AddPane{{.image = "invert", .view = {.versus = Versus::difference, .gain = 2}}});
  ASSERT_EQ(document().panes.size(), 4);
  for (int pane = 0; const unsigned level : {100, 155, 255, 110}) EXPECT_EQ(colour_at(pane++, {20, 15}), grey(level));
  EXPECT_NEAR(value_at(1, {3, 3}).g, 155.0 / 255, 1e-6);
}

TEST_P(Panes, LinkedOnesShowTheSamePartOfPicturesOfAnySize) {
  open({file("a.png", grey_picture(400, 300, 1)), file("b.png", grey_picture(100, 75, 2))});
  execute(edit::Tile{});
  const auto seen = [&](int pane) { return layout_of(pane).project(size_of(required(status_of(pane).shown))).seen(); };
  execute(edit::SetView{id_of(0), View{}.placed(8, {0.25, 0.75})});
  EXPECT_EQ(layout_of(1).view.zoom, 32);
  EXPECT_NEAR(seen(0).x, 4 * seen(1).x, 4);
  EXPECT_NEAR(seen(0).y, 4 * seen(1).y, 4);

  Pane apart = document().panes[1];
  apart.linked = false;
  apart.view = layout_of(1).view;
  execute(edit::SetPane{apart});
  execute(edit::SetView{id_of(0), View{}.placed(2, {0.5, 0.5})});
  EXPECT_EQ(layout_of(1).view.zoom, 32);
}

TEST_P(Panes, NewNamesTakePanesUpToTheLimit) {
  open_demo();
  for (int name = 0; name < 17; ++name) send(std::to_string(name), Tensor::flat(8, 8, static_cast<float>(name) / 255));
  settle([&] { return document().sources.size() == 17; });
  ASSERT_EQ(document().panes.size(), Document::max_panes);
  for (unsigned pane = 0; pane < Document::max_panes; ++pane) EXPECT_EQ(colour_at(pane, {4, 4}), grey(pane));
  execute(edit::AddPane{});
  EXPECT_THAT(host().errors, HasSubstr("16 panes, which is the most"));
}

TEST_P(Panes, FrameTimesLeaveOutWhatCameBeforeTheFirstFrame) {
  for (const char* source : {"pattern:ramp:64x48", "scene:64x48"}) {
    HeadlessHost fresh(Document::of({SourceSpec::parse(source)}, {}), window, GetParam());
    const double start = fresh.now();
    const FrameTimes& times = fresh.session.status().frame_times;
    ASSERT_TRUE(eventually([&] {
      fresh.session.next_deadline();  // As a window does, also before its first frame.
      fresh.frame();
      return !times.all().empty();
    }));
    EXPECT_LE(times.all().front(), fresh.now() - start) << source;
  }
}

TEST_P(Panes, FrameTimesLeaveOutAPause) {
  HeadlessHost fresh(Document::of({SourceSpec::parse("scene:64x48")}, {}), window, GetParam());
  const FrameTimes& times = fresh.session.status().frame_times;
  const auto time_a_frame = [&] {
    return eventually([&, before = times.all().size()] {
      fresh.frame();
      return times.all().size() > before;
    });
  };
  ASSERT_TRUE(time_a_frame());
  fresh.session.execute(edit::Play{false});
  fresh.frame();
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const double resumed = fresh.now();
  fresh.session.execute(edit::Play{true});
  ASSERT_TRUE(time_a_frame());
  EXPECT_LE(times.all().back(), fresh.now() - resumed);
}

TEST_P(Panes, AllShareOneMapAFrame) {
  open({"show:0"}, {"invert"});
  const auto send_all = [&](float value) {
    for (int name = 0; name < 9; ++name) send(std::to_string(name), Tensor::flat(64, 48, value));
  };
  for (const float value : {0.1F, 0.2F}) {
    send_all(value);
    settle([&] { return document().panes.size() == 9; });
  }
  send_all(0.4F);
  const std::uint64_t before = session().maps();
  settle();
  EXPECT_EQ(session().maps() - before, GetParam() == Mode::cpu ? 0 : 1);
  EXPECT_EQ(colour_at(8, {4, 4}), grey(153));
}

TEST_P(Panes, EachSourceKeepsItsOwnDisplay) {
  open({file("a.png", grey_picture(40, 30, 51)), file("b.png", grey_picture(40, 30, 51))});
  execute(edit::SetDisplay{{.range = Display::Range::fixed, .high = 0.25}});
  execute(edit::SelectSource{1});
  EXPECT_EQ(colour_at(0, {4, 4}), grey(51));
  execute(edit::Tile{});
  EXPECT_EQ(colour_at(0, {4, 4}), grey(204));
  EXPECT_EQ(colour_at(1, {4, 4}), grey(51));
}

TEST_P(Panes, WhatAProgramSendsIsFilteredOnlyWhenAskedFor) {
  open(Document::of({SourceSpec::parse(file("a.png", grey_picture(8, 8, 0)))}, {parse_stack({"invert"})}));
  send("sent", Tensor::flat(8, 8, 0.25));
  settle([&] { return document().panes.size() == 2; });
  EXPECT_EQ(value_at(0, {}).r, 1);
  EXPECT_EQ(value_at(1, {}).r, 0.25);
  execute(edit::AddStage{"flip"});
  EXPECT_EQ(value_at(1, {}).r, 0.75);
  execute(edit::SetFiltered{false});
  EXPECT_EQ(value_at(1, {}).r, 0.25);
}

TEST_P(Panes, DataOpensOnItsOwnRangeAndPicturesDoNot) {
  const auto bright = [](int x, int /*y*/) { return splat(x == 0 ? 1 : 50); };
  open({file("hdr.exr", make_frame({2, 2, {Sample::f32, 3}, Alpha::none, linear_srgb}, bright))});
  const auto ramp = [](float low, float step) {
    return Tensor::floats({6, 6}, [=](int place) { return low + step * static_cast<float>(place % 6); });
  };
  send("outside", ramp(-4, 2));
  send("inside", ramp(0.2F, 0.1F));
  send("given", ramp(-4, 2), {.range = {{-10, 0}}});
  send("labels", Tensor::of(Number::u8, {2, 2}, std::vector<unsigned char>{0, 1, 2, 3}));
  settle([&] { return document().panes.size() == 5; });
  const auto range = [&](int pane) { return std::pair(status_of(pane).display.low, status_of(pane).display.high); };
  EXPECT_EQ(range(0), std::pair(0.0, 1.0));
  EXPECT_EQ(range(1), std::pair(-4.0, 6.0));
  EXPECT_EQ(range(2), std::pair(0.0, 1.0));
  EXPECT_EQ(range(3), std::pair(-10.0, 0.0));
  EXPECT_EQ(colour_at(1, {1.5, 1.5}), grey(51));
  EXPECT_EQ(colour_at(3, {1.5, 1.5}), grey(204));
  EXPECT_EQ(colour_at(4, {1.5, 1.5}), 0xFDE725) << "the highest label has the end of viridis";

  execute(edit::SelectPane{id_of(1)});
  execute(edit::SetDisplay{{.palette = Display::diverging}});
  EXPECT_EQ(range(1), std::pair(-6.0, 6.0));
}

TEST_P(Panes, ClippingMarksOnlyWhatTheRangeCutsOff) {
  open({"show:a"});
  send("a", Tensor::floats({1, 3}, [](int place) { return std::array{-1.0F, 0.2F, 2.0F}.at(place); }),
       {.range = {{0, 1}}});
  execute(edit::SetDisplay{{.clipping = true}});
  EXPECT_THAT(colour_at(0, {0.5, 0.5}), testing::Not(testing::AnyOf(grey(0), colour_at(0, {2.5, 0.5}))));
  EXPECT_EQ(colour_at(0, {1.5, 0.5}), grey(51));
  EXPECT_NE(colour_at(0, {2.5, 0.5}), grey(255));
}

TEST_P(Panes, SourcesAndStagesGetThumbnails) {
  open({"show:a"}, {"invert", "sobel"});
  host().viewport.thumbnails = {{0}, true};
  send("a", Tensor::of(Number::i16, {3, 20, 30}, std::vector<std::int16_t>(1800)));
  settle([&] { return session().status().stage_thumbnails.size() == 2 && !session().status().summaries.empty(); });
  EXPECT_THAT(session().status().summaries.begin()->second.shape, testing::ContainsRegex(".3, 20, 30. i16"));
}

TEST(Thumbnail, OneNanMarksItsWholeBlock) {
  const Frame frame = Frame::allocate({1024, 1024, {Sample::f32, 1}, Alpha::none, plain_data});
  for (int y = 0; y < 1024; ++y) std::fill_n(frame.view().row<float>(y), 1024, 1.0F);
  frame.view().row<float>(0)[0] = NAN;
  const Frame small = thumbnail_of(frame);
  const auto* const row = small.view().row<Texel<unsigned char, 4>>(0);
  EXPECT_THAT(row[0].channel, ElementsAre(255, 0, 255, 255));
  EXPECT_THAT(row[1].channel, ElementsAre(255, 255, 255, 255));
}

}  // namespace
}  // namespace tt::test
