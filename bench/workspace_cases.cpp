// Whole frames of the window while a program sends it new pictures for each, beside such frames with one pane.
#include <random>

#include "bench/cases.hpp"
#include "bench/live_window.hpp"
#include "bench/timing.hpp"
#include "interop/share/sender.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::bench {
namespace {

using Clock = std::chrono::steady_clock;

double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

/// A window, and a sender in the same process, so that only the frame is on the GPU while it is timed.
class LiveScene {
 public:
  explicit LiveScene(const Case& which) : frames(sources_of(which)), images(frames) {
    if (!test::eventually([] { return static_cast<bool>(share::connect_to_viewer(share::meeting_folder())); }))
      throw Error("the window does not listen");
  }

  void send(const std::string& name, void* first, const ArrayLayout& layout, share::Purpose purpose = {}) {
    sender.send(name, {.first = first, .layout = layout, .purpose = std::move(purpose)}, current_device(), nullptr);
  }

  /// One of the case's images in turn.
  void send_picture(const std::string& name, int turn) {
    const ImageDesc& desc = images.desc();
    const ArrayLayout layout{as_number(desc.format.sample),
                             {{desc.height, desc.row_size()},
                              {desc.width, desc.format.pixel_size()},
                              {desc.format.channels, size_of(desc.format.sample)}}};
    send(name, images.source(turn % rotation), layout);
  }

  /// The median time of a frame that shows what `send_all` has just sent. Throws unless each such frame maps once.
  double time_frames(const std::function<void(int turn)>& send_all) {
    constexpr int warm_up = 30;
    std::vector<double> times;
    for (int turn = 0; turn <= last_turn; ++turn) {
      send_all(turn);
      sender.flush(Clock::now() + std::chrono::seconds(10));
      const std::uint64_t maps = window.session.maps();
      const auto start = Clock::now();
      window.frame();
      if (turn < warm_up) continue;
      times.push_back(microseconds_since(start));
      if (window.session.maps() != maps + 1) throw Error("a frame mapped {} times", window.session.maps() - maps);
    }
    return median(times);
  }

  double time_one_pane() {
    return time_frames([&](int turn) { send_picture("0", turn); });
  }

  static constexpr int last_turn = 150;
  const std::vector<Frame> frames;
  const LinearImages images;

 private:
  static std::string use_for_sockets(const Path& folder) {
    for (const char* variable : {"XDG_RUNTIME_DIR", "XDG_STATE_HOME"}) setenv(variable, folder.c_str(), 1);
    return "0";
  }

  test::TemporaryFolder folder_;

 public:
  share::Sender sender{"false"};
  LiveWindow window{use_for_sockets(folder_.path())};
};

void expect_equal(float shown, float sent) {
  if (std::abs(shown - sent) > 1e-6) throw Error("the window shows {} where {} was sent", shown, sent);
}

cuda::DeviceMemory on_device(const void* data, std::size_t bytes) {
  cuda::DeviceMemory memory = cuda::allocate_device(bytes);
  cuda::check(cudaMemcpy(memory.get(), data, bytes, cudaMemcpyHostToDevice), "upload");
  return memory;
}

/// Rows of a place in the picture and, with four columns, a second one near it.
cuda::DeviceMemory random_table(int rows, int columns, const ImageDesc& picture, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> unit;
  std::vector<float> numbers;
  for (int row = 0; row < rows; ++row) {
    const float x = unit(random) * static_cast<float>(picture.width);
    const float y = unit(random) * static_cast<float>(picture.height);
    numbers.insert(numbers.end(), {x, y});
    if (columns == 4) numbers.insert(numbers.end(), {x + 20 + 200 * unit(random), y + 20 + 200 * unit(random)});
  }
  return on_device(numbers.data(), numbers.size() * sizeof(float));
}

Result result_of(LiveScene& scene, double ours, double peer) {
  return {ours, "one pane", peer, scene.images.time_copy(cudaStreamPerThread)};
}

}  // namespace

Result run_panes_case(const Case& which) {
  constexpr int names = 9;
  LiveScene scene(which);
  const double peer = scene.time_one_pane();
  const double ours = scene.time_frames([&](int turn) {
    for (int name = 0; name < names; ++name) scene.send_picture(std::to_string(name), turn + name);
  });
  for (int pane = 0; pane < names; ++pane)
    expect_equal(scene.window.value_at(pane, {412, 96}).r,
                 test::pixel_at(scene.frames[(LiveScene::last_turn + pane) % rotation], 412, 96).r);
  return result_of(scene, ours, peer);
}

Result run_sheet_case(const Case& which) {
  const int tiles = which.name == "sheet-256" ? 256 : 4096;
  const int side = tiles == 256 ? 128 : 32;
  LiveScene scene(which);
  const double peer = scene.time_one_pane();
  const Frame tensor = test::random_frame({side, tiles * side / 4, {Sample::f16, 4}});  // Only its numbers count.
  const cuda::DeviceMemory memory = on_device(tensor.view().data, tensor.desc.byte_size());
  const ArrayLayout layout{Number::f16, {{tiles, 2LL * side * side}, {side, 2LL * side}, {side, 2}}, Axes::chw};
  scene.window.session.execute(edit::SetDisplay{{.tile_ranges = true}});
  const double ours = scene.time_frames([&](int /*turn*/) { scene.send("0", memory.get(), layout); });
  const std::optional<SheetLayout> sheet = scene.window.session.status().panes.at(0).sheet;
  if (!sheet || sheet->count != tiles) throw Error("the window shows no sheet");
  expect_equal(scene.window.value_at(0, sheet->corner(tiles - 1)).r,
               to_float(tensor.view().row<Half>(0)[(tiles - 1) * side * side]));
  return result_of(scene, ours, peer);
}

Result run_overlays_case(const Case& which) {
  constexpr int boxes = 1000;
  constexpr int points = 100'000;
  LiveScene scene(which);
  const double peer = scene.time_one_pane();
  const ImageDesc& desc = which.desc;
  const Frame labels = test::make_frame(
      desc.with_channels(1), [](int x, int y) { return splat(static_cast<float>((x / 97 + y / 61) % 8) / 255); });
  const cuda::DeviceMemory mask = on_device(labels.view().data, labels.desc.byte_size());
  const std::array tables{random_table(boxes, 4, desc, 1), random_table(points, 2, desc, 2)};
  std::vector<std::string> texts(boxes);
  for (int i = 0; i < boxes; ++i)
    texts[i] = fmt::format("{} 0.{}", std::array{"car", "person", "bicycle"}.at(i % 3), 10 + i % 90);
  const double ours = scene.time_frames([&](int turn) {
    scene.send_picture("0", turn);
    scene.send("mask", mask.get(), {Number::u8, {{desc.height, desc.width}, {desc.width, 1}}}, {Role::mask, "0"});
    scene.send("boxes", tables[0].get(), {Number::f32, {{boxes, 16}, {4, 4}}},
               {.role = Role::boxes, .on = "0", .texts = texts});
    scene.send("points", tables[1].get(), {Number::f32, {{points, 8}, {2, 4}}}, {Role::points, "0"});
  });
  const std::vector<OverlayStatus>& drawn = scene.window.session.status().panes.at(0).overlays;
  const auto rows = [&](std::size_t place) { return drawn.at(place).shapes ? drawn.at(place).shapes->count : 0; };
  if (!drawn.at(0).image || rows(1) != boxes || rows(2) != points) throw Error("the window lacks an overlay");
  return result_of(scene, ours, peer);
}

Result run_slider_case(const Case& which) {
  constexpr int calls = 1000;
  LiveScene scene(which);
  const auto read = [&] { return scene.sender.value_of({"gain", share::Control::Kind::slider, 0, 4, 1}); };
  read();
  const bool set = test::eventually([&] {
    scene.window.frame();
    for (const share::Program& program : scene.window.session.status().programs)
      scene.window.session.execute(request::SetControl{program.id, "gain", 3});
    return read() == 3;
  });
  if (!set) throw Error("the slider's value did not arrive");
  std::vector<double> times(101);
  for (double& time : times) {
    const auto start = Clock::now();
    for (int i = 0; i < calls; ++i) read();
    time = microseconds_since(start) / calls;
  }
  return {.us = median(times), .copy_us = scene.images.time_copy(cudaStreamPerThread)};
}

}  // namespace tt::bench
