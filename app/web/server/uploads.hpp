#pragma once

#include <fstream>
#include <vector>

#include "app/web/server/messages.hpp"
#include "core/platform/files.hpp"

namespace tt::web {

/// The files uploaded by one drag and drop on a page, in a new private folder. They are deleted unless `take` is
/// called.
class Uploads {
 public:
  static constexpr long long max_file_size = 2LL << 30;
  static constexpr std::size_t max_files = 1000;

  /// Uploads are copies of what the user has elsewhere. Each drop removes those that are older than this.
  static constexpr std::chrono::days kept_for{30};

  Uploads();
  Uploads(const Uploads&) = delete;
  Uploads& operator=(const Uploads&) = delete;
  ~Uploads();

  /// `start`, `append` and `take` throw an `Error` that names the cause of a failure. The object is then unusable.
  void start(const UploadStart& file);
  void append(std::string_view bytes);
  std::vector<Path> take();

 private:
  void expect_whole_files() const;

  Path folder_;
  std::vector<Path> files_;
  std::ofstream open_;
  long long missing_ = 0;  ///< The number of bytes of the last file that have yet to arrive.
  bool taken_ = false;
};

/// Sanitises a file name from a page. The result is still recognisable, but has no folder, pattern or shell
/// metacharacter.
std::string safe_file_name(std::string_view given);

}  // namespace tt::web
