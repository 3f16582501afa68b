// Crash recovery: keeps a copy of the document on disk while a window is open. docs/window.md gives the folder and the
// format.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "app/common/tasks.hpp"
#include "app/session/document/document.hpp"

namespace tt {

/// Autosaves the document. Each window locks its own recovery file, so an unlocked file (an orphan) comes from a window
/// that did not close properly.
class Recovery {
 public:
  /// `failed` is called once, with the cause, if the document cannot be saved.
  Recovery(Tasks& tasks, std::function<void(const std::string&)> failed) : tasks_(tasks), failed_(std::move(failed)) {}

  /// Takes over the newest orphaned document, if there is one. Throws if it cannot be read.
  void look_for_orphan(bool restarted);
  const Document* orphan() const { return orphan_ ? &*orphan_ : nullptr; }
  void drop_orphan();

  void note_change() { changed_ = true; }

  /// Saves a changed document in the background, at most a few times a second.
  void update(const Document& document, double now);
  void save_now(const Document& document);
  bool unsaved() const { return changed_ && !broken_; }
  bool idle() const { return !writing_; }

  /// Deletes this window's recovery file on a clean exit. Call it once `idle` is true. An orphan that the user has
  /// neither restored nor declined is left for the next window.
  void discard_own();

 private:
  class LockedFile;
  struct Own {
    std::mutex mutex;
    std::shared_ptr<LockedFile> file;
  };

  /// Writes the recovery file. Returns the cause of a failure, or an empty string.
  static std::string save(Own& own, const Document& document);
  void note_outcome(const std::string& failure);

  Tasks& tasks_;
  std::function<void(const std::string&)> failed_;
  std::shared_ptr<Own> own_ = std::make_shared<Own>();
  std::shared_ptr<LockedFile> orphan_file_;
  std::optional<Document> orphan_;
  bool changed_ = false;
  bool writing_ = false;
  bool broken_ = false;
  double written_at_ = -1;
};

}  // namespace tt
