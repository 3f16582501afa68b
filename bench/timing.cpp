#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>

namespace tt::bench {

using cuda::check;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double time_on_gpu(cudaStream_t stream, const Work& work, std::chrono::milliseconds warm_up) {
  using Clock = std::chrono::steady_clock;
  int rounds = 0;
  for (const auto start = Clock::now(); rounds < 2 || Clock::now() - start < warm_up; ++rounds) {
    for (int image = 0; image < rotation; ++image) work(image);
    check(cudaStreamSynchronize(stream), "warm up");
  }

  const int count = rotation * std::min(rounds, 20);
  std::vector<cuda::Event> events(count + 1);
  std::ranges::generate(events, [] { return cuda::make_event(); });
  for (int i = 0; i <= count; ++i) {
    work(i % rotation);
    check(cudaEventRecord(events[i].get(), stream), "record an event");
  }
  check(cudaStreamSynchronize(stream), "run a case");
  std::vector<double> times;
  for (int i = 0; i < count; ++i) {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, events[i].get(), events[i + 1].get()), "read an event");
    times.push_back(1000.0 * milliseconds);
  }
  return median(times);
}

std::pair<double, double> time_by_turns(const Work& first, const Work& second) {
  constexpr int warm_up = 60;
  std::array<std::vector<double>, 2> times;
  for (int i = 0; i < 2 * (warm_up + 600); ++i) {
    const auto start = std::chrono::steady_clock::now();
    (i % 2 == 0 ? first : second)(i / 2 % rotation);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (i >= 2 * warm_up) times.at(i % 2).push_back(time.count());
  }
  return {median(times[0]), median(times[1])};
}

LinearImages::LinearImages(const std::vector<Frame>& frames) : desc_(frames[0].desc), memory_(2 * rotation + 1) {
  const std::size_t size = desc_.row_size() * desc_.height;
  std::ranges::generate(memory_, [&] { return cuda::allocate_device(size); });
  for (int image = 0; image < rotation; ++image) {
    check(cudaMemcpy(source(image), frames[image].view().data, size, cudaMemcpyHostToDevice), "upload an image");
  }
  check(cudaDeviceSynchronize(), "upload an image");
}

double LinearImages::time_copy(cudaStream_t stream) const {
  return time_on_gpu(stream, [&](int image) {
    check(cudaMemcpyAsync(result(image), source(image), desc_.row_size() * desc_.height, cudaMemcpyDeviceToDevice,
                          stream),
          "copy");
  });
}

}  // namespace tt::bench
