#pragma once

#include <list>

#include "app/common/tasks.hpp"
#include "app/session/render/sheet_texture.hpp"

namespace tt {

/// Contact sheets of pictures in host memory and in files. Large ones are made in the background.
class Sheets {
 public:
  using Reader = std::function<Frame(long long entry)>;

  /// A batch, and how to get at its entries.
  struct Batch {
    SheetLayout layout;
    Frame any_entry;               ///< Its content id stands for the whole batch.
    std::function<Reader()> open;  ///< It is called on the thread that reads.
    bool in_memory = false;
  };

  explicit Sheets(Tasks& tasks) : tasks_(tasks) {}

  /// Nothing while it is being made, which the first call starts. Throws an `Error` if it could not be.
  std::optional<SheetSource> get(const Batch& batch);

  /// A sheet of one tile, of at most about `side` a side. A frame on the GPU stays there.
  std::optional<SheetSource> of_one(const Frame& frame, int side);

  /// Drops all that nobody has asked for since the last call, and stops their tasks.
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
