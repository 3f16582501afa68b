#pragma once

#include <memory>
#include <vector>

#include "app/common/tasks.hpp"
#include "app/session/sources/inbox.hpp"
#include "core/platform/files.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// A file or a received picture, viewed as a raw dump of bytes.
struct Dump {
  std::string path;
  long long bytes = 0;
  std::vector<long long> pitches;  ///< The likely row pitches.
  std::optional<RawLayout> sent;   ///< The layout that the sender declared.
};

/// Analyses the current file in the background, if it is a raw dump or could not be read.
class DumpSurvey {
 public:
  explicit DumpSurvey(Tasks& tasks) : tasks_(tasks) {}

  /// Returns the analysis of a file. It is null until the analysis finishes, and for a source that needs none.
  std::shared_ptr<const Dump> update(const SourceSpec& source, bool unreadable);

  /// Returns the analysis of a received picture. Its bytes are examined only while its layout is being edited.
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
