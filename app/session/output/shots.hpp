#pragma once

#include <list>
#include <vector>

#include "app/session/output/shot_reader.hpp"

namespace tt {

/// The queue of saves and screenshots (shots) that are waiting for the result of the document as it was when they were
/// requested.
///
/// The window's workspace evaluates the oldest such document instead of the current one, while video and live sources
/// are held. If the user carries on, that document takes the workspace into the background, along with its work in
/// progress, and the window gets a new workspace. This happens for one document at a time, and never for a temporal
/// stack, because the window would lose its history.
class Shots {
 public:
  Shots(Saver& saver, Canvas& canvas, ShotReader::Annotate annotate)
      : saver_(saver), reader_(saver, canvas, std::move(annotate)) {}

  /// Queues a shot. The shot is dropped if its job is destroyed.
  void ask(Shot shot, const Saver::Job& job, WindowLook look, double now);
  bool waiting() const { return !queue_.empty() || background_; }

  /// Whether any waiting shot already has its file name, so that it can be written without another dialog.
  bool awaited() const;
  void cancel_all();

  /// Records that the window no longer looks as it did when the waiting shots were requested.
  void note_edit();

  /// Runs a seek or a step, once no earlier shot needs the present frame.
  void when_free(std::function<void()> move);

  /// Drops the shots whose jobs have been destroyed. It may replace `workspace` with a blank one.
  void update(const Document& present, std::unique_ptr<Workspace>& workspace, double scene_time);

  /// Returns the document that the window's workspace should evaluate, or null for the current document.
  Document* document() { return queue_.empty() ? nullptr : &queue_.front().document; }

  /// Whether a waiting shot keeps the window from showing the `present` document.
  bool holds_back(const Document& present) const;

  /// Records that the workspace has the complete request for `document()`. It must not be given another after that.
  void note_requested() { queue_.front().requested = true; }
  bool requested() const { return !queue_.empty() && queue_.front().requested; }

  /// Reads back the shots whose results are ready. Call it after the window has been drawn and before the buffer swap.
  /// Returns whether another frame is needed.
  bool take(const Workspace& shown, const WindowLook& look);

  /// Returns the status message about shots that have been waiting for a while, or an empty string if there are none.
  std::string announce(const Document& present, double now);

 private:
  struct Request {
    Shot shot;
    std::weak_ptr<SaveJob> job;
    WindowLook look;
    bool edited_since = false;
  };

  /// Shots that share a result.
  struct Group {
    Document document;
    double asked_at = 0;
    std::vector<Request> requests;
    std::vector<std::function<void()>> moves;  ///< The seeks and steps that were requested after these shots.
    bool requested = false;
    std::unique_ptr<Workspace> workspace;  ///< Set while the group is evaluated in the background.
    double scene_time = 0;
    bool announced = false;
    bool finished = false;
  };

  /// `window` is set if the window shows this group's result.
  void read(const Group& group, const Workspace& workspace, const WindowLook* window);
  Group pop();

  Saver& saver_;
  ShotReader reader_;
  std::list<Group> queue_;
  std::optional<Group> background_;
};

}  // namespace tt
