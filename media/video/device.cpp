extern "C" {
#include <libavdevice/avdevice.h>
}

#include <condition_variable>
#include <mutex>
#include <thread>

#include "media/video/decoder.hpp"
#include "media/video/module.hpp"

namespace tt::video {
namespace {

/// A thread reads all the time, so that no frames wait in the driver, and keeps only the newest.
class Device final : public FrameStream {
 public:
  Device(Input input, std::string name, std::optional<YuvMatrix> matrix)
      : name_(std::move(name)), decoder_(std::move(input), name_, Decoding::software, matrix) {
    motion = decoder_.motion();
    motion.live = true;
    motion.duration = 0;
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  }

  bool ready() override {
    const std::lock_guard lock(mutex_);
    return newest_.picture || ended_;
  }

 private:
  std::optional<TimedFrame> read(const std::stop_token& stop) override {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, device_timeout, [&] { return newest_.picture || ended_; });
    const Decoded taken = std::exchange(newest_, {});
    lock.unlock();
    if (taken.picture) return TimedFrame{decoder_.to_frame(*taken.picture), taken.time, taken.duration};
    read_error = fmt::format("{} has stopped sending frames", name_);
    return std::nullopt;
  }

  void serve(const std::stop_token& stop) {
    for (bool more = true; more && !stop.stop_requested();) {
      Decoded decoded = decoder_.decode(stop);
      more = decoded.picture != nullptr;
      const std::lock_guard lock(mutex_);
      if (more) newest_ = std::move(decoded);
      ended_ = !more;
      arrived_.notify_all();
    }
  }

  std::string name_;
  Decoder decoder_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  Decoded newest_;
  bool ended_ = false;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<FrameStream> open_device(const std::string& format, const std::string& device,
                                         const std::string& input_format, std::optional<YuvMatrix> matrix) {
  avdevice_register_all();
  const AVInputFormat* const found = av_find_input_format(format.c_str());
  if (found == nullptr) throw Error("cannot read {}: FFmpeg was built without {}", device, format);
  return std::make_unique<Device>(open_input(device, found, device, input_format), device, matrix);
}

}  // namespace tt::video
