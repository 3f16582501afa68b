#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/web/stream/frame_encoder.hpp"
#include "app/web/stream/link_estimate.hpp"

namespace tt::web {

/// Encodes one page's frames on a thread of its own, at the pace of that page's acknowledgements. No method waits for
/// it, so a slow page holds up neither the window nor the other pages.
class FrameStream {
 public:
  struct Update {
    Size size;
    std::vector<Patch> patches;
    bool exact = false;
    double input_time = 0;
  };

  /// They are called on the stream's thread. After a failure it sends nothing more.
  struct Outlets {
    std::function<void(const Update&)> send;
    std::function<void(const std::string&)> fail;
  };

  FrameStream(double round_trip, Outlets outlets);

  /// It replaces a screen that has not been sent yet.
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
