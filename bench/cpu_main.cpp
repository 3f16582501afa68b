// texeltap-bench-cpu: the CPU back end beside OpenCV, at 1920x1080 in four f32 channels, with as many threads each.
#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <chrono>
#include <opencv2/imgproc.hpp>

#include "tests/support/frames.hpp"

namespace {

double median_milliseconds(const std::function<void()>& work) {
  std::array<double, 7> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace

int main() try {
  const tt::Frame frame = tt::test::random_frame({1920, 1080, {tt::Sample::f32, 4}});
  const cv::Mat in(1080, 1920, CV_32FC4, frame.view().data);
  cv::Mat out;
  tt::Processor processor(tt::make_cpu_backend());
  cv::setNumThreads(omp_get_max_threads());
  fmt::print("{} threads, milliseconds\n{:20}{:>9}{:>9}\n", omp_get_max_threads(), "stage", "ours", "OpenCV");

  const auto report = [&](const std::string& stage, const std::function<void()>& peer) {
    const double ours =
        median_milliseconds([&] { processor.process(tt::parse_stack({stage}), tt::test::inputs_of(frame)); });
    fmt::print("{:20}{:9.1f}{:>9}\n", stage, ours, peer ? fmt::format("{:.1f}", median_milliseconds(peer)) : "-");
  };
  const auto square = [](int radius) { return cv::Size(2 * radius + 1, 2 * radius + 1); };
  for (const int sigma : {1, 2, 6, 8, 32}) {
    report(fmt::format("gaussian:sigma={}", sigma),
           [&] { cv::GaussianBlur(in, out, square(3 * sigma), sigma, sigma, cv::BORDER_REPLICATE); });
  }
  for (const int radius : {2, 15, 100}) {
    report(fmt::format("box:radius={}", radius),
           [&] { cv::blur(in, out, square(radius), {-1, -1}, cv::BORDER_REPLICATE); });
  }
  for (const int radius : {2, 15, 100}) {
    report(fmt::format("dilate:radius={}", radius), [&] { cv::dilate(in, out, cv::Mat::ones(square(radius), CV_8U)); });
  }
  report("median:radius=2", [&] { cv::medianBlur(in, out, 5); });
  for (const int radius : {4, 8, 15})
    report(fmt::format("median:radius={}", radius), {});  // OpenCV has none for floats.
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "texeltap-bench-cpu: %s\n", error.what());
  return 1;
}
