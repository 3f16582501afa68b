#include "media/sources/sequence.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

class Sequence final : public FrameStream {
 public:
  /// `durations` has one for each picture, or else is empty and all last as long as the rate says.
  Sequence(Motion like, long long count, const std::vector<double>& durations, std::function<Picture(long long)> load)
      : load_(std::move(load)), starts_(count + 1) {
    for (long long i = 1; i <= count; ++i)
      starts_[i] = durations.empty() ? static_cast<double>(i) / like.rate : starts_[i - 1] + durations.at(i - 1);
    motion = std::move(like);
    motion.duration = starts_.back();
    if (!durations.empty()) motion.rate = static_cast<double>(count) / motion.duration;
  }

  void seek(double time, const std::stop_token& /*stop*/) override {
    next_ = std::upper_bound(starts_.begin() + 1, starts_.end() - 1, time + same_time) - starts_.begin() - 1;
  }

 private:
  std::optional<TimedFrame> read(const std::stop_token& /*stop*/) override {
    for (long long missing = 0; next_ + 1 < std::ssize(starts_); ++missing) {
      const long long number = next_++;
      try {
        const Picture picture = load_(number);
        motion.pixel_aspect = picture.metadata.pixel_aspect;
        return TimedFrame{picture.frame, starts_[number], starts_[number + 1] - starts_[number], missing,
                          std::make_shared<Metadata>(picture.metadata)};
      } catch (const Error& error) {
        if (read_error.find(error.what()) == std::string::npos && ++failures_ <= most_named)
          read_error += (read_error.empty() ? "" : "\n") + std::string(error.what());
        if (failures_ == most_named + 1) read_error += "\nand more frames cannot be read";
      }
    }
    return std::nullopt;
  }

  static constexpr int most_named = 10;

  std::function<Picture(long long)> load_;
  std::vector<double> starts_;  ///< Of each picture, and then the end.
  long long next_ = 0;
  long long failures_ = 0;
};

}  // namespace

std::unique_ptr<FrameStream> open_sequence(std::vector<SourceSpec> pictures, double rate) {
  const long long count = std::ssize(pictures);
  return std::make_unique<Sequence>(Motion{.format = "sequence", .rate = rate}, count, std::vector<double>(),
                                    [pictures = std::move(pictures)](long long i) { return pictures[i].load(); });
}

std::unique_ptr<FrameStream> open_series(const Path& path, const ReadOptions& options) {
  const auto file = std::make_shared<PictureFile>(path, options);
  const Parts& parts = file->header().parts;
  const Motion like{.format = file->header().format, .rate = usual_rate, .in_time = parts.in_time};
  return std::make_unique<Sequence>(like, parts.series, parts.durations, [file](long long i) { return file->read(i); });
}

}  // namespace tt
