// Steps, controls and pauses.
#include <future>

#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

using Kind = share::Control::Kind;

class Programs : public SessionTest {
 protected:
  void send_step(int step) {
    const auto value = static_cast<float>(step);
    send("a", Tensor::flat(8, 8, value), {.step = step});
    send("b", Tensor::flat(8, 8, -value), {.step = step});
    send("points", Tensor::flat(2, 1, value), {Role::points, "a"});
  }

  const std::vector<share::Program>& programs() { return session().status().programs; }
  bool one_is_paused() { return !programs().empty() && programs()[0].pause != 0; }
};
TT_IN_BOTH_MODES(Programs);

TEST_P(Programs, OneTimelineStepsAllNamesAndOverlays) {
  open_demo();
  for (int step = 1; step <= 5; ++step) send_step(step);
  settle([&] { return document().panes.size() == 2; });
  for (int step = 5; step >= 2; --step) {
    EXPECT_EQ(required(session().status().timeline).step, step);
    EXPECT_EQ(value_at(0, {}).r, step);
    EXPECT_EQ(value_at(1, {}).r, -step);
    EXPECT_EQ(status_of(0).overlays.at(0).shapes->row(0)[0], step);
    execute(request::StepFrame{-1});
  }
  send_step(6);
  EXPECT_EQ(value_at(0, {}).r, 1) << "it stays where the user has gone";
  execute(edit::Play{true});
  EXPECT_EQ(value_at(1, {}).r, -6);
}

TEST_P(Programs, ALowerStepStartsANewRun) {
  open_demo();
  send_step(8);
  send_step(9);
  send("a", Tensor::flat(8, 8, 0.5), {.step = 0});
  settle([&] { return session().status().timeline == Inbox::TimelinePosition{0, 1, 0}; });
  EXPECT_EQ(status_of(0).stamp, (Inbox::Stamp{0, false}));
  EXPECT_EQ(status_of(1).stamp, (Inbox::Stamp{9, true}));
}

TEST_P(Programs, TwoThatSendOneNameAreToldApart) {
  open_demo();
  share::Sender other{"false"};
  send("a", Tensor::flat(8, 8, 0.25));
  send(other, "a", Tensor::flat(8, 8, 0.5));
  send(other, "points", Tensor::flat(2, 1, 3), {Role::points, "a"});
  settle([&] { return document().panes.size() == 2; });
  EXPECT_THAT(titles(), testing::ElementsAre("a", fmt::format("a ({})", getpid())));
  EXPECT_EQ(std::pair(value_at(0, {}).r, value_at(1, {}).r), std::pair(0.25F, 0.5F));
  EXPECT_EQ(std::pair(status_of(0).overlays.size(), status_of(1).overlays.size()), std::pair(0UL, 1UL));
}

TEST_P(Programs, AControlHasTheWindowsValueWhileThereIsAWindow) {
  const share::Control gain{"gain", Kind::slider, 0, 4, 1};
  const share::Control layer{"layer", Kind::choice, 0, 2, 0, {"a", "b", "c"}};
  EXPECT_EQ(program.value_of(gain), 1);
  EXPECT_EQ(program.value_of(layer), 0);
  open_demo();
  settle([&] { return !programs().empty() && programs()[0].settings.size() == 2; });
  execute(request::SetControl{programs()[0].id, "gain", 2.5});
  execute(request::SetControl{programs()[0].id, "layer", 7});
  EXPECT_TRUE(eventually([&] { return program.value_of(gain) == 2.5 && program.value_of(layer) == 2; }));
  EXPECT_EQ(program.value_of({"gain", Kind::slider, 0, 2, 1}), 2) << "a narrower range holds at once";
  close();
  EXPECT_TRUE(eventually([&] { return program.value_of(gain) == 1; }));
  EXPECT_REFUSED(program.value_of({"gain", Kind::slider, 4, 0, 1}), UsageError, "gain");
}

TEST_P(Programs, APauseLastsUntilContinueAnInterruptOrTheWindowsEnd) {
  program.pause({});  // Nobody is watching.
  open_demo();
  std::atomic<bool> interrupted = false;
  const std::array<std::function<void()>, 3> ends{[&] { execute(request::Continue{}); }, [&] { interrupted = true; },
                                                  [&] { close(); }};
  for (const auto& end : ends) {
    settle([&] { return !programs().empty() && !one_is_paused(); });
    interrupted = false;
    const auto paused = std::async(std::launch::async, [&] { program.pause([&] { return interrupted.load(); }); });
    settle([&] { return one_is_paused(); });
    EXPECT_EQ(paused.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    end();
    EXPECT_EQ(paused.wait_for(std::chrono::seconds(30)), std::future_status::ready);
    interrupted = true;
  }
}

TEST_P(Programs, APauseBringsTheTimelineToItsStepOnce) {
  open_demo();
  send_step(8);
  send_step(9);
  settle([&] { return document().panes.size() == 2; });
  execute(request::StepFrame{-1});
  send_step(1);
  send_step(2);
  EXPECT_EQ(value_at(0, {}).r, 8);
  const auto paused = std::async(std::launch::async, [&] { program.pause({}); });
  settle([&] { return one_is_paused(); });
  EXPECT_EQ(value_at(0, {}).r, 2);
  execute(request::StepFrame{-1});
  EXPECT_EQ(value_at(0, {}).r, 1) << "the user can step back while the program waits";
  execute(request::Continue{});
  EXPECT_EQ(paused.wait_for(std::chrono::seconds(30)), std::future_status::ready);
}

}  // namespace
}  // namespace tt::test
