#include "tests/window/driver.hpp"

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "library/preset_file.hpp"
#include "tests/support/files.hpp"
#include "tests/window/desktop.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;

bool on_gpu() { return std::getenv("TEXELTAP_REQUIRE_GPU") != nullptr && std::getenv("DISPLAY") != nullptr; }

bool is_colour(Rgba c, int r, int g, int b) {
  return std::lround(c.r * 255) == r && std::lround(c.g * 255) == g && std::lround(c.b * 255) == b;
}

}  // namespace

void WindowTest::SetUp() {
  for (const char* dialog : {"zenity", "kdialog"}) {
    write_file(tools / dialog, "#!/bin/sh\nexit 127\n");
    fs::permissions(tools / dialog, fs::perms::owner_all);
  }
  if (const char* const display = std::getenv("DISPLAY"); on_gpu() && display != nullptr) {
    display_ = display;
    return;
  }
  server = std::make_unique<Process>(
      Words{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"}, tools.path());
  ASSERT_TRUE(eventually([&] { return server->output_so_far().ends_with('\n'); })) << "Xvfb did not start";
  display_ = ":" + split(server->output_so_far(), "\n").at(0);
}

void WindowTest::start(Words words) {
  if (on_gpu() && std::ranges::count(words, "--mode") == 0) words.insert(words.end(), {"--mode", "cuda-interop"});
  words.insert(words.begin(), {texeltap_program()});
  if (sized) words.insert(words.begin() + 1, {"--size", "1001x701"});
  words.insert(words.begin(), launcher.begin(), launcher.end());
  const char* const path = std::getenv("PATH");
  program = std::make_unique<Process>(
      words, folder.path(),
      Words{"DISPLAY=" + display_, "WAYLAND_DISPLAY=", "XDG_STATE_HOME=" + tools.path().string(),
            "XDG_RUNTIME_DIR=" + tools.path().string(),
            fmt::format("PATH={}:{}", tools.path().string(), path != nullptr ? path : "")});
}

void WindowTest::open(const Words& words) {
  start(words);
  focus();
}

void WindowTest::focus() {
  xdotool({"search", "--sync", "--name", " - texeltap$", "windowmove", "0", "0", "windowfocus", "--sync"});
  move_to({500, 8});
}

Finished WindowTest::quit() {
  press("ctrl+q");
  return program->wait();
}

void WindowTest::xdotool(const Words& words) const {
  Words all{"xdotool"};
  all.insert(all.end(), words.begin(), words.end());
  const Finished finished = Process(all, tools.path(), {"DISPLAY=" + display_}).wait();
  if (finished.status != 0) throw Error("xdotool failed: {}", finished.err);
}

// The UI samples the pointer once a frame. A screenshot after each step proves that a frame has passed.
void WindowTest::move_to(Spot spot) {
  xdotool({"mousemove", std::to_string(spot.x), std::to_string(spot.y)});
  fs::remove(shoot("ctrl+F12"));
}

void WindowTest::click(Spot spot) { drag(spot, spot); }

void WindowTest::drag(Spot from, Spot to, const std::string& held_key) {
  const bool moves = from.x != to.x || from.y != to.y;
  const auto button = [&](const char* action, const char* screenshot_key) {
    xdotool({action, "1"});
    fs::remove(shoot(screenshot_key));
  };
  move_to(from);
  if (!held_key.empty()) {
    xdotool({"keydown", held_key});
    fs::remove(shoot("F12"));
    button("mousedown", "F12");
    xdotool({"keyup", held_key});
  } else {
    // In a slow frame, Ctrl would count as held at the press. But F12 needs a result, and some clicks have none.
    button("mousedown", moves ? "F12" : "ctrl+F12");
  }
  if (moves) {
    move_to({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move_to(to);
  }
  button("mouseup", "ctrl+F12");
}

void WindowTest::drop(const Path& file) const { drop_on_focused_window(display_, file); }

std::string WindowTest::clipboard() const { return clipboard_text(display_); }

Path WindowTest::shoot(const std::string& key) {
  const Words before = folder.names();
  press(key);
  Path found;
  const auto is_new = [&](const std::string& name) {
    return name.starts_with("texeltap-") && std::ranges::count(before, name) == 0;
  };
  const auto look = [&] {
    const Words now = folder.names();
    if (const auto name = std::ranges::find_if(now, is_new); name != now.end()) found = folder / *name;
    return !found.empty();
  };
  if (!eventually(look)) throw Error("{} saved no screenshot", key);
  return found;
}

Frame WindowTest::result() { return load_image(shoot("F12")); }
Frame WindowTest::view() { return load_image(shoot("shift+F12")); }
Frame WindowTest::window() { return load_image(shoot("ctrl+F12")); }
Stack WindowTest::stack() { return load_preset(shoot("ctrl+F12")).stack; }

std::ptrdiff_t WindowTest::recovery_documents() const {
  std::error_code none;
  return std::ranges::count_if(fs::directory_iterator(tools / "texeltap/recovery", none), [](const auto& entry) {
    return entry.path().extension() == ".json" && !entry.path().filename().string().starts_with('.');
  });
}

bool WindowTest::comes_to_rest() const {
  return eventually([&] {
    const long before = program->cpu_ticks();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return program->cpu_ticks() == before;
  });
}

std::vector<WindowTest::Spot> WindowTest::knobs() {
  const Frame shot = window();
  std::vector<Spot> found;
  constexpr int radius = 5;
  for (int y = 0; y < shot.desc.height - 40; ++y) {
    for (int x = shot.desc.width - 350; x < shot.desc.width; ++x) {
      if (is_colour(pixel_at(shot, x, y), 86, 166, 255) && (found.empty() || y > found.back().y + 2 * radius))
        found.push_back({x + 1, y + radius});
    }
  }
  return found;
}

Area WindowTest::picture_area() {
  const Size size = size_of(view().desc);
  const Frame shot = window();
  const auto is_ui = [&](int x, int y) { return !is_colour(pixel_at(shot, x, y), 18, 18, 18); };
  Area area{0, 0, size};
  while (area.y < 100 && is_ui(500, area.y)) ++area.y;
  while (area.x < 500 && is_ui(area.x, area.y)) ++area.x;
  return area;
}

}  // namespace tt::test
