#include "app/session/sources/inbox.hpp"

#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {
namespace {

share::Arrival arrival_of(const std::string& name, unsigned char value, long long bytes = 100) {
  const auto memory = std::make_shared<std::vector<unsigned char>>(bytes, value);
  return {{name, RawLayout::parse("10x10:gray8"), 0, bytes}, {memory, memory->data()}};
}

long value_on_show(Inbox& inbox, const std::string& name) {
  return std::lround(255 * pixel_at(unpacked(inbox.picture(SourceSpec::received_as(name))->frame), 0, 0).r);
}

TEST(Inbox, KeepsTheLastFramesAndHoldsThemWhilePaused) {
  Inbox inbox([] {});
  for (int value = 1; value <= 20; ++value) inbox.add({arrival_of("a", value)});
  inbox.update(true, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 20);
  inbox.seek(99);
  inbox.add({arrival_of("a", 21)});
  inbox.update(false, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 21 - Inbox::frames_kept);
  inbox.update(true, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 21);
}

TEST(Inbox, OverItsBudgetDropsOldFramesAndThenSilentNames) {
  Inbox inbox([] {}, 400);
  inbox.add({arrival_of("quiet", 1)});
  for (int value = 1; value <= 9; ++value) inbox.add({arrival_of("busy", value)});
  inbox.update(true, true);
  EXPECT_EQ(required(inbox.position()).count, 3);
  EXPECT_EQ(value_on_show(inbox, "quiet"), 1);
  inbox.add({arrival_of("huge", 7, 500)});
  inbox.update(true, true);
  EXPECT_FALSE(inbox.current({"quiet"}) || inbox.current({"busy"}));
  EXPECT_EQ(value_on_show(inbox, "huge"), 7);
}

TEST(Inbox, ALayoutMustLieWithinWhatWasSent) {
  Inbox inbox([] {});
  inbox.add({arrival_of("a", 1)});
  inbox.update(true, true);
  EXPECT_EQ(inbox.picture(SourceSpec::parse({"show:a", {{"raw", "5x5:rgba8"}}}))->frame.desc,
            (ImageDesc{5, 5, {}, Alpha::none, plain_data}));
  EXPECT_REFUSED(inbox.picture(SourceSpec::parse({"show:a", {{"raw", "5x5:rgba8:0:1"}}})), Error, "needs 101 bytes");
}

share::Arrival stepped(const std::string& name, long long step, std::uint64_t run = 0) {
  share::Arrival arrival = arrival_of(name, static_cast<unsigned char>(step));
  arrival.picture.purpose = {.step = step, .run = run};
  return arrival;
}

TEST(Inbox, StepsAllNamesTogetherAndSaysWhichAreOfAnotherStep) {
  Inbox inbox([] {});
  for (int step = 1; step <= 25; ++step) {
    inbox.add({stepped("each", step)});
    if (step % 10 == 0) inbox.add({stepped("rare", step)});
  }
  inbox.update(true, true);
  for (const auto& [age, step, rare] : {std::tuple{0, 25, 20}, {5, 20, 20}, {6, 19, 10}, {24, 1, 10}}) {
    inbox.seek(age);
    EXPECT_EQ(required(inbox.position()).step, step);
    EXPECT_EQ(value_on_show(inbox, "each"), step);
    EXPECT_EQ(value_on_show(inbox, "rare"), rare);
    EXPECT_EQ(inbox.stamp({"rare"}).step, rare);
  }
}

TEST(Inbox, ANewRunStartsTheTimelineAfreshAndMarksWhatIsLeftOfTheOld) {
  Inbox inbox([] {});
  inbox.add({stepped("a", 7), stepped("b", 7)});
  inbox.add({stepped("a", 7, 1)});
  inbox.update(true, true);
  EXPECT_EQ(inbox.position(), (Inbox::TimelinePosition{0, 1, 7}));
  EXPECT_EQ(inbox.stamp({"a"}), (Inbox::Stamp{7, false}));
  EXPECT_EQ(inbox.stamp({"b"}), (Inbox::Stamp{7, true}));
}

TEST(Inbox, NamesWithoutStepsGoBackTogetherToo) {
  Inbox inbox([] {});
  for (int value = 1; value <= 3; ++value) inbox.add({arrival_of("a", value), arrival_of("b", 10 + value)});
  inbox.update(true, true);
  inbox.seek(1);
  EXPECT_EQ(std::pair(value_on_show(inbox, "a"), value_on_show(inbox, "b")), std::pair(2L, 12L));
}

}  // namespace
}  // namespace tt::test
