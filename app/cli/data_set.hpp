// What `compare` and `sweep` work through: the sources, each paired with its reference and its inputs, frame by frame.
#pragma once

#include <functional>

#include "app/cli/headless_runner.hpp"

namespace tt {

/// One picture of a data set.
struct DataItem {
  std::string file;                ///< The source's name in its folder, or empty if there is only one source.
  std::optional<long long> frame;  ///< Of a source that has several frames, pages or entries.
  std::string source_path;
  std::string reference_path;
  std::vector<NamedFrame> frames;  ///< The source, the stack's inputs and, last, the reference if there is one.

  /// "a.png", "frame 7" or "a.mp4, frame 7". Empty for a lone picture.
  std::string name() const;
};

/// Only one item is in memory at a time.
class DataSet {
 public:
  using Visit = std::function<void(const DataItem& item)>;

  /// Throws an `Error` if a file has no partner.
  DataSet(const Arguments& arguments, HeadlessRunner& runner);

  /// Reads everything again, unless it is a lone picture, and moves the runner's time along. An `Error` about one file
  /// of a folder goes to `on_error` if there is one, and the other files are still read.
  void for_each(const Visit& visit, const std::function<void(const std::string&)>& on_error = {});

  /// A message for each source whose reference has another length. They were read as far as the shorter goes.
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
