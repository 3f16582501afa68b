// Drives the real viewer with random commands. It checks the result at intervals, and that nothing leaks.
#include <fmt/ranges.h>

#include <GLFW/glfw3.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/cli/commands/view.hpp"
#include "app/desktop/window.hpp"
#include "tests/soak/check.hpp"
#include "tests/soak/random_edits.hpp"
#include "tests/soak/usage.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::soak {
namespace {

constexpr int frames_between_checks = 100;

/// In a shorter run, shaders and the tools' textures are still being made for the first time in its second quarter.
constexpr int frames_to_judge_growth = 40'000;

/// Writes them into the working folder. The first is still.
test::Words make_sources() {
  test::save_image("rgb.png",
                   test::run_on_cpu({"resize:width=320,height=200"}, SourceSpec::parse("sample:").load().frame));
  test::save_image("alpha.png", test::random_frame({320, 200, {Sample::u8, 4}, Alpha::straight}));
  test::save_image("gray.png", test::random_frame({131, 77, {Sample::u16, 1}}));
  test::save_image("half.exr", test::random_frame({200, 150, {Sample::f16, 3}}));
  test::save_image("dot.npy", test::random_frame({1, 1, {Sample::f32, 2}}));
  write_file("batch.npy", "");
  SeriesWriter batch("batch.npy", "batch.npy", {5});
  for (unsigned entry = 0; entry < 5; ++entry) batch.add(test::random_frame({4, 30, {Sample::f32, 1}}, entry), 0, {});
  batch.finish();
  const test::Finished clip =
      test::Process({test::texeltap_program(), "apply", "scene:320x200", "--frames", "20", "-o", "clip.mp4"}, ".")
          .wait();
  if (clip.status != 0) throw Error("cannot make a video: {}", clip.err);
  return {"rgb.png", "alpha.png", "gray.png", "half.exr", "dot.npy", "batch.npy", "scene:160x90", "clip.mp4"};
}

class Soak {
 public:
  Soak(int frames, unsigned seed, std::size_t sources) : frames_(frames), whims_(seed, sources) {}

  /// Frames that are spent on a check do not count.
  std::vector<Command> steer(const Document& document, const Status& status) {
    glfwSwapInterval(0);
    Window::wake();
    if (check_ && !check_->passed(status)) return {};
    if (check_) note_check(check_->has_picture());
    if (check_due_) return start_check(document, status.mode.mode);
    if (frame_ == frames_) return {request::Quit{}};
    check_due_ = ++frame_ % frames_between_checks == 0;
    if (whims_.pauses()) return {};
    ++commands_;
    return {whims_.next(document)};
  }

  /// What is held depends on the document, but a leak raises even the least. The first quarter fills the caches.
  bool report_flatness() const {
    fmt::print("{} frames, {} commands, {} screenshots; {} pictures and {} errors agreed\n", frame_, commands_,
               screenshots_, pictures_, usages_.size() - pictures_);
    fmt::print("The least in each quarter:\n");
    const bool judged = frames_ >= frames_to_judge_growth;
    bool flat = true;
    for (std::size_t i = 0; i < resources.size(); ++i) {
      std::array<double, 4> least{INFINITY, INFINITY, INFINITY, INFINITY};
      for (std::size_t n = 0; n < usages_.size(); ++n) {
        double& quarter = least.at(4 * n / usages_.size());
        quarter = std::min(quarter, usages_[n].at(i));
      }
      const bool grows = least[3] > least[1] + resources.at(i).slack;
      const char* const verdict = grows ? "GROWS" : "flat";
      fmt::print("{:12}{:8.0f}  {}\n", resources.at(i).name, fmt::join(least, ""),
                 judged ? verdict : "too short to judge");
      flat = flat && !(judged && grows);
    }
    return flat && frame_ == frames_ && pictures_ > 0;
  }

 private:
  std::vector<Command> start_check(const Document& document, Mode mode) {
    if (document.source().is_time_varying()) return {edit::SelectSource{0}};
    if (!document.source().filtered) return {edit::SetFiltered{true}};
    if (!Check::suits(document)) return {edit::LoadPreset{}};
    check_due_ = false;
    return check_.emplace(document, mode).commands();
  }

  void note_check(bool of_picture) {
    pictures_ += of_picture ? 1 : 0;
    check_.reset();
    usages_.push_back(measure_usage());
    for (const auto& file : std::filesystem::directory_iterator(".")) {
      if (file.is_regular_file() && file.path().filename().string().starts_with("texeltap-") &&
          std::filesystem::remove(file))
        ++screenshots_;
    }
  }

  int frames_;
  RandomEdits whims_;
  int frame_ = 0;
  int commands_ = 0;
  int screenshots_ = 0;
  std::size_t pictures_ = 0;
  bool check_due_ = false;
  std::optional<Check> check_;
  std::vector<Usage> usages_;
};

bool run(int frames, unsigned seed, const std::string& mode) {
  const test::TemporaryFolder folder;
  std::filesystem::current_path(folder.path());
  for (const char* variable : {"XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) setenv(variable, folder.path().c_str(), 1);
  const test::Words sources = make_sources();
  std::vector words{"texeltap", "--size", "480x360", "--mode", mode.c_str()};
  for (const std::string& source : sources) words.push_back(source.c_str());

  Soak soak(frames, seed, sources.size());
  run_view(parse_arguments(static_cast<int>(words.size()), words.data()), std::bind_front(&Soak::steer, &soak));
  return soak.report_flatness();
}

}  // namespace
}  // namespace tt::soak

int main(int argc, char** argv) try {
  CLI::App app("Drives the real window with random commands, and checks its results and what it holds.");
  int frames = 100'000;
  unsigned seed = 1;
  std::string mode = "auto";
  app.add_option("--frames", frames)->capture_default_str()->check(CLI::Range(400, 1'000'000'000));
  app.add_option("--seed", seed)->capture_default_str();
  app.add_option("--mode", mode, "As for texeltap");
  CLI11_PARSE(app, argc, argv);
  return tt::soak::run(frames, seed, mode) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "texeltap-soak: %s\n", error.what());
  return 1;
}
