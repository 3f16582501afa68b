#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/web/stream/frame_encoder.hpp"
#include "app/web/stream/link_estimate.hpp"

namespace tt::web {

/// Encodes one page's frames on a dedicated thread, paced by that page's acknowledgements. No method blocks on that
/// thread, so a slow page delays neither the window nor the other pages.
class FrameStream {
 public:
  struct Update {
    Size size;
    std::vector<Patch> patches;
    bool exact = false;
    double input_time = 0;
  };

  /// Callbacks that run on the stream's thread. After a failure, the stream sends nothing more.
  struct Outlets {
    std::function<void(const Update&)> send;
    std::function<void(const std::string&)> fail;
  };

  FrameStream(double round_trip, Outlets outlets);

  /// Queues a screen for sending, replacing any screen that has not been sent yet.
  void show(const Screen& screen);
  void acknowledge();

 private:
  void run(const std::stop_token& stop);

  Outlets outlets_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Screen> newest_;
  LinkEstimate link_;
  std::jthread thread_;
};

}  // namespace tt::web
