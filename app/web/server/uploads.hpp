#pragma once

#include <fstream>
#include <vector>

#include "app/web/server/messages.hpp"
#include "core/files.hpp"

namespace tt::web {

/// The files of one drop on a page, in a new private folder. They are removed again unless they are taken.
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

  /// These throw an `Error` that names the cause. The drop is then of no further use.
  void start(const UploadStart& file);
  void append(std::string_view bytes);
  std::vector<Path> take();

 private:
  void expect_whole_files() const;

  Path folder_;
  std::vector<Path> files_;
  std::ofstream open_;
  long long missing_ = 0;  ///< Bytes of the last file.
  bool taken_ = false;
};

/// A file name that is recognisably the page's, but has no folder, no pattern and nothing that a shell would read.
std::string safe_file_name(std::string_view given);

}  // namespace tt::web
