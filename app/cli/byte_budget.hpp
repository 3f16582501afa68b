#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

namespace tt {

/// Limits the total memory of concurrent jobs. The oldest job never waits, so a job that is larger than the whole
/// budget still runs, and jobs cannot deadlock.
class ByteBudget {
 public:
  /// One job's share of the budget. The destructor releases everything that it has reserved.
  class Share {
   public:
    explicit Share(ByteBudget& budget) : budget_(budget) {
      const std::lock_guard lock(budget_.mutex_);
      place_ = budget_.shares_.insert(budget_.shares_.end(), 0);
    }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() {
      const std::lock_guard lock(budget_.mutex_);
      budget_.free_ += *place_;
      budget_.shares_.erase(place_);
      budget_.freed_.notify_all();
    }

    /// Reserves `bytes`, blocking until the budget has room.
    void take(long long bytes) {
      std::unique_lock lock(budget_.mutex_);
      budget_.freed_.wait(lock, [&] { return bytes <= budget_.free_ || place_ == budget_.shares_.begin(); });
      budget_.free_ -= bytes;
      *place_ += bytes;
    }

   private:
    ByteBudget& budget_;
    std::list<long long>::iterator place_;
  };

  explicit ByteBudget(long long bytes) : free_(bytes) {}

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::list<long long> shares_;  ///< The bytes reserved by each job, the oldest job first.
  long long free_;
};

}  // namespace tt
