#include "media/sequence.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace tt {
namespace {

class Sequence final : public FrameStream {
 public:
  Sequence(std::vector<SourceSpec> pictures, double rate) : pictures_(std::move(pictures)) {
    motion = {.format = "sequence", .duration = static_cast<double>(pictures_.size()) / rate, .rate = rate};
  }

  void seek(double time, const std::stop_token& /*stop*/) override {
    next_ = static_cast<std::size_t>(
        std::clamp((time + same_time) * motion.rate, 0.0, static_cast<double>(pictures_.size() - 1)));
  }

 private:
  std::optional<TimedFrame> read(const std::stop_token& /*stop*/) override {
    while (next_ < pictures_.size()) {
      const double time = static_cast<double>(next_) / motion.rate;
      try {
        return TimedFrame{pictures_[next_++].load().frame, time, 1 / motion.rate};
      } catch (const Error& error) {
        if (trouble.empty()) trouble = error.what();
      }
    }
    return std::nullopt;
  }

  std::vector<SourceSpec> pictures_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<FrameStream> open_sequence(std::vector<SourceSpec> pictures, double rate) {
  return std::make_unique<Sequence>(std::move(pictures), rate);
}

}  // namespace tt
