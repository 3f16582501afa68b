#pragma once

#include <memory>
#include <vector>

#include "app/common/tasks.hpp"
#include "app/session/sources/inbox.hpp"
#include "core/files.hpp"
#include "media/source.hpp"

namespace tt {

/// A file, or a received picture, as plain bytes.
struct Dump {
  std::string path;
  long long bytes = 0;
  std::vector<long long> pitches;  ///< Likely ones.
  std::optional<RawLayout> sent;   ///< What its sender says it is.
};

/// Looks into the current file, in the background, if it is a dump or could not be read.
class DumpSurvey {
 public:
  explicit DumpSurvey(Tasks& tasks) : tasks_(tasks) {}

  /// Null for any other source, and until it is known.
  std::shared_ptr<const Dump> update(const SourceSpec& source, bool unreadable);

  /// The same for a received picture, whose bytes are looked at only while its layout is being edited.
  std::shared_ptr<const Dump> update(const SourceSpec& source, const Inbox::Kept& arrival);

 private:
  void start(std::function<std::shared_ptr<const Dump>()> survey);

  Tasks& tasks_;
  std::pair<std::string, std::filesystem::file_time_type> surveyed_;
  std::tuple<std::string, long long, bool> received_;
  bool busy_ = false;
  std::shared_ptr<const Dump> dump_;
};

}  // namespace tt
