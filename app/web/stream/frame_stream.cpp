#include "app/web/stream/frame_stream.hpp"

#include "app/common/clock.hpp"
#include "core/error.hpp"

namespace tt::web {

FrameStream::FrameStream(double round_trip, Outlets outlets)
    : outlets_(std::move(outlets)), link_(round_trip), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FrameStream::show(const Screen& screen) {
  const std::lock_guard lock(mutex_);
  newest_ = screen;
  changed_.notify_one();
}

void FrameStream::acknowledge() {
  const std::lock_guard lock(mutex_);
  link_.note_acknowledged(steady_seconds());
  changed_.notify_one();
}

void FrameStream::run(const std::stop_token& stop) try {
  FrameEncoder encoder;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return link_.has_room() && (newest_ || encoder.next_due()); })) {
    const std::chrono::duration<double> until_due(encoder.next_due().value_or(0) - steady_seconds());
    changed_.wait_for(lock, stop, until_due, [&] { return newest_.has_value(); });
    if (stop.stop_requested()) return;
    std::optional<Screen> screen = std::exchange(newest_, std::nullopt);
    const double bytes_per_second = link_.bytes_per_second();
    lock.unlock();

    if (screen) encoder.show(std::move(*screen));
    const ImageDesc& desc = encoder.screen().pixels.desc;
    const Update update{{desc.width, desc.height},
                        encoder.encode(steady_seconds(), bytes_per_second),
                        encoder.exact(),
                        encoder.screen().input_time};
    std::size_t bytes = 0;
    for (const Patch& patch : update.patches) bytes += patch.bytes.size();

    lock.lock();
    if (bytes == 0) continue;
    link_.note_sent(bytes, steady_seconds());
    lock.unlock();
    outlets_.send(update);
    lock.lock();
  }
} catch (const std::exception& error) {
  outlets_.fail(message_of(error));
}

}  // namespace tt::web
