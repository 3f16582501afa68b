#pragma once

#include <list>

#include "app/common/tasks.hpp"
#include "app/session/render/sheet_texture.hpp"

namespace tt {

/// Contact sheets of pictures in host memory and in files. Large ones are made in the background.
class Sheets {
 public:
  using Reader = std::function<Frame(long long entry)>;

  /// A batch of images, and how to read its items.
  struct Batch {
    SheetLayout layout;
    Frame any_entry;               ///< Any one item. Its content id identifies the whole batch.
    std::function<Reader()> open;  ///< Creates the reader. It is called on the thread that does the reading.
    bool in_memory = false;
  };

  explicit Sheets(Tasks& tasks) : tasks_(tasks) {}

  /// Returns a batch's contact sheet, or nothing while it is being built, which the first call starts. Throws an
  /// `Error` if it could not be built.
  std::optional<SheetSource> get(const Batch& batch);

  /// Returns a one-tile sheet of at most about `side` pixels per side. A frame in device memory stays there.
  std::optional<SheetSource> of_one(const Frame& frame, int side);

  /// Evicts the sheets that have not been requested since the last call, and cancels their tasks.
  void drop_unused();

 private:
  struct Entry {
    ContentId content;
    SheetLayout layout;
    std::shared_ptr<const Sheet> sheet;
    std::string error;
    bool used = true;
  };

  Tasks& tasks_;
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace tt
