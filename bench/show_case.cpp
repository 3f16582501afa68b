// What `show` adds to its caller's stream, while another process, with the viewer's own session and UI, draws the
// pictures.
#include <algorithm>
#include <thread>

#include "bench/cases.hpp"
#include "bench/live_window.hpp"
#include "bench/timing.hpp"
#include "interop/headless_context.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"
#include "texeltap/show.hpp"

namespace tt::bench {

// It prints a line when it listens, and then one for each picture: whether it was one of those sent, and on the GPU.
void draw_received_pictures() {
  const std::vector<Frame> frames = sources_of({});
  const HeadlessContext context;
  LiveWindow window("bench");
  const auto say = [](const char* word) {
    fmt::print("{}\n", word);
    std::fflush(stdout);
  };
  say("ready");
  for (ContentId drawn = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    window.frame();
    const Picture* const picture = window.session.status().panes.at(0).picture.get();
    if (picture == nullptr || picture->frame.content == drawn) continue;
    const bool first = std::exchange(drawn, picture->frame.content) == 0;
    const bool right =
        picture->frame.on_device &&
        (!first || std::abs(window.value_at(0, {412, 96}).g - test::pixel_at(frames[0], 412, 96).g) < 1e-6);
    say(right ? "drawn" : "wrong");
  }
}

Result run_show_case(const Case& which) {
  constexpr int calls = 1000;
  constexpr std::chrono::milliseconds between_calls{4};
  const test::TemporaryFolder folder;
  for (const char* variable : {"XDG_RUNTIME_DIR", "XDG_STATE_HOME"}) setenv(variable, folder.path().c_str(), 1);
  const test::Process viewer({std::filesystem::read_symlink("/proc/self/exe").string(), "--viewer"}, folder.path());
  const auto lines = [&] { return split(viewer.output_so_far(), "\n"); };
  const LinearImages images(sources_of(which));
  const cuda::Stream stream = cuda::make_stream();
  long long step = 0;
  const auto show = [&](int image) {
    texeltap::show("bench", {images.source(image), which.desc.width, which.desc.height}, {stream.get(), step++});
  };
  const double copy = images.time_copy(stream.get());
  if (!test::eventually([&] { return !lines().empty() && share::connect_to_viewer(share::meeting_folder()); }))
    throw Error("the viewer did not start");
  show(0);
  if (!test::eventually([&] { return lines().size() > 1; })) throw Error("the viewer drew nothing");

  const std::array events{cuda::make_event(), cuda::make_event()};
  std::vector<double> times;
  for (int i = 0; i < calls; ++i) {
    std::this_thread::sleep_for(between_calls);
    cudaEventRecord(events[0].get(), stream.get());
    show(i % rotation);
    cudaEventRecord(events[1].get(), stream.get());
    float milliseconds = 0;
    cuda::check(cudaEventSynchronize(events[1].get()), "show a picture");
    cuda::check(cudaEventElapsedTime(&milliseconds, events[0].get(), events[1].get()), "read an event");
    times.push_back(1000.0 * milliseconds);
  }
  if (const auto all = lines(); std::ranges::count(all, "wrong") > 0 || std::ranges::count(all, "drawn") < calls / 10)
    throw Error("the viewer drew {} pictures, and {} wrong ones", std::ranges::count(all, "drawn"),
                std::ranges::count(all, "wrong"));
  std::ranges::sort(times);
  return {.us = median(times), .copy_us = copy, .p99_us = times[calls * 99 / 100]};
}

}  // namespace tt::bench
