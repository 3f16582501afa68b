#include "app/viewer/inbox.hpp"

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
  for (int value = 1; value <= 20; ++value) inbox.add(arrival_of("a", value));
  inbox.update(true, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 20);
  for (int i = 0; i < 99; ++i) inbox.step("a", -1);
  inbox.add(arrival_of("a", 21));
  inbox.update(false, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 21 - Inbox::frames_kept);
  inbox.update(true, true);
  EXPECT_EQ(value_on_show(inbox, "a"), 21);
}

TEST(Inbox, OverItsBudgetDropsOldFramesAndThenSilentNames) {
  Inbox inbox([] {}, 400);
  inbox.add(arrival_of("quiet", 1));
  for (int value = 1; value <= 9; ++value) inbox.add(arrival_of("busy", value));
  inbox.update(true, true);
  EXPECT_EQ(required(inbox.position("busy")).count, 3);
  EXPECT_EQ(value_on_show(inbox, "quiet"), 1);
  inbox.add(arrival_of("huge", 7, 500));
  inbox.update(true, true);
  EXPECT_FALSE(inbox.position("quiet") || inbox.position("busy"));
  EXPECT_EQ(value_on_show(inbox, "huge"), 7);
}

TEST(Inbox, ALayoutMustLieWithinWhatWasSent) {
  Inbox inbox([] {});
  inbox.add(arrival_of("a", 1));
  inbox.update(true, true);
  EXPECT_EQ(inbox.picture(SourceSpec::parse({"show:a", {{"raw", "5x5:rgba8"}}}))->frame.desc,
            (ImageDesc{5, 5, {}, Alpha::none, plain_data}));
  EXPECT_REFUSED(inbox.picture(SourceSpec::parse({"show:a", {{"raw", "5x5:rgba8:0:1"}}})), Error, "needs 101 bytes");
}

}  // namespace
}  // namespace tt::test
