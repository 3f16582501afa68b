// The document on disk, for as long as a window is open. docs/window.md gives the folder and the format.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "app/common/tasks.hpp"
#include "app/session/document/document.hpp"

namespace tt {

/// A window locks its own file, so one that nobody has locked is from a window that did not close properly.
class Recovery {
 public:
  /// `failed` gets the cause, once, if the document cannot be kept.
  Recovery(Tasks& tasks, std::function<void(const std::string&)> failed) : tasks_(tasks), failed_(std::move(failed)) {}

  /// Takes over the newest document that was left behind, if there is one. Throws if it cannot be read.
  void look_for_orphan(bool restarted);
  const Document* orphan() const { return orphan_ ? &*orphan_ : nullptr; }
  void drop_orphan();

  void note_change() { changed_ = true; }

  /// Saves a changed document in the background, at most a few times a second.
  void update(const Document& document, double now);
  void save_now(const Document& document);
  bool unsaved() const { return changed_ && !broken_; }
  bool idle() const { return !writing_; }

  /// For a proper end, once it is `idle`. An orphan that got no answer stays for the next window.
  void discard_own();

 private:
  class LockedFile;
  struct Own {
    std::mutex mutex;
    std::shared_ptr<LockedFile> file;
  };

  /// Returns why it failed, if it did.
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
