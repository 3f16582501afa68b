#include "tests/session/fixture.hpp"
#include "tests/support/expect.hpp"

namespace tt::test {
namespace {

using Scores = SessionTest;
TT_IN_BOTH_MODES(Scores);

Frame level_picture(int level) {
  return make_frame({16, 16, {Sample::u8, 3}},
                    [level](int /*x*/, int /*y*/) { return splat(static_cast<float>(level) / 255); });
}

TEST_P(Scores, AFolderIsPairedByNameScoredAndSorted) {
  open({file("in/a.png", level_picture(100)), file("in/b.png", level_picture(50)), file("in/c.png", level_picture(10)),
        file("in/lonely.png", level_picture(0))},
       {"invert"});
  file("wanted/a.png", level_picture(154));
  file("wanted/b.tif", level_picture(185));
  file("wanted/c.png", level_picture(240));
  execute(edit::SetReference{(folder / "wanted").string()});
  execute(request::ScoreSources{Metric::psnr});
  settle([&] { return session().status().scores && !session().status().scores->running; });

  const auto scores = session().status().scores;
  EXPECT_NEAR(scores->summary.mean().psnr, (48.1308 + 22.1102 + 34.1514) / 3, 1e-3);
  EXPECT_EQ(scores->summary.worst().name, "b.png");
  ASSERT_EQ(scores->errors.size(), 1);
  EXPECT_THAT(scores->errors.begin()->second, testing::HasSubstr("lonely.png has no file of the same name"));

  execute(edit::SortSources{scores->worst_first()});
  EXPECT_THAT(titles(), testing::ElementsAre("a.png"));
  execute(edit::SelectSource{1});
  EXPECT_THAT(titles(), testing::ElementsAre("b.png"));
  settle([&] {
    return status_of(0).measurements && status_of(0).measurements->comparison.value_or(Comparison{}).psnr < 23;
  });
  EXPECT_NEAR(required(status_of(0).measurements->comparison).psnr, 22.1102, 1e-3);
}

TEST_P(Scores, LabelsAndDistancesOpenOnTheirOwnScale) {
  const auto stripes = [](int x, int /*y*/) { return splat(x % 8 == 0 ? 0 : 1); };
  open({file("a.png", make_frame({17, 8, {Sample::u8, 1}}, stripes))}, {"components"});
  EXPECT_EQ(colour_at(0, {4.5, 4}), 0xF04E4E);
  EXPECT_EQ(colour_at(0, {12.5, 4}), 0x3D9BFF);
  execute(edit::LoadPreset{{parse_stack({"distance"})}});
  settle([&] { return status_of(0).display.high == 4; });
  EXPECT_EQ(colour_at(0, {1.5, 4}), grey(64));
}

}  // namespace
}  // namespace tt::test
