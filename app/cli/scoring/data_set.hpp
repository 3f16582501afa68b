// The data set that `compare` and `sweep` iterate over, frame by frame: each source with its reference and its inputs.
#pragma once

#include <functional>

#include "app/cli/headless_runner.hpp"

namespace tt {

/// One picture of a data set.
struct DataItem {
  std::string file;                ///< The source's name in its folder, or empty if there is only one source.
  std::optional<long long> frame;  ///< The index within a source that has several frames, pages or batch items.
  std::string source_path;
  std::string reference_path;
  std::vector<NamedFrame> frames;  ///< The source, the stack's inputs and, last, the reference if there is one.

  /// Returns a name such as "a.png", "frame 7" or "a.mp4, frame 7". It is empty if the data set is a single picture.
  std::string name() const;
};

/// Iterates over the items of a data set. Only one item is in memory at a time.
class DataSet {
 public:
  using Visit = std::function<void(const DataItem& item)>;

  /// Throws an `Error` if a file has no matching file to be paired with.
  DataSet(const Arguments& arguments, HeadlessRunner& runner);

  /// Calls `visit` for each item, and advances the runner's time. Each call rereads the files, unless the data set is a
  /// single picture. An `Error` about one file of a folder goes to `on_error`, if given, and the other files are still
  /// read.
  void for_each(const Visit& visit, const std::function<void(const std::string&)>& on_error = {});

  /// Returns a message for each source whose reference has a different length. Such pairs are read to the shorter
  /// length.
  const std::vector<std::string>& unequal_lengths() const { return unequal_lengths_; }

 private:
  void read_source(const SourceSpec& source, const Visit& visit);
  DataItem item_of(const FrameInput& frame_input, std::optional<Frame> reference);

  const Arguments& arguments_;
  HeadlessRunner& runner_;
  FolderPairs pairs_;
  std::optional<DataItem> lone_;
  std::vector<std::string> unequal_lengths_;
};

}  // namespace tt
