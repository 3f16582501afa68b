#pragma once

#include <list>
#include <vector>

#include "app/session/output/shot_reader.hpp"

namespace tt {

/// Saves and screenshots that wait for the result of the document as it was when they were asked for.
///
/// The window's workspace works on the oldest such document instead of the present one, while video and live sources
/// stand still. If the user moves on, that document takes the workspace into the background, with the work under way,
/// and the window gets a new one. That happens for one document at a time, and never for a temporal stack, whose
/// history the window would lose.
class Shots {
 public:
  Shots(Saver& saver, Canvas& canvas, ShotReader::Annotate annotate)
      : saver_(saver), reader_(saver, canvas, std::move(annotate)) {}

  /// The shot is dropped if the job is.
  void ask(Shot shot, const Saver::Job& job, WindowLook look, double now);
  bool waiting() const { return !queue_.empty() || background_; }

  /// Whether one of those that wait has its file's name, so that no dialog stands between it and the disk.
  bool awaited() const;
  void cancel_all();

  /// From now on, the window no longer looks as it did for the shots that wait.
  void note_edit();

  /// Runs a seek or a step, once no earlier shot needs the present frame.
  void when_free(std::function<void()> move);

  /// Drops shots whose jobs are gone. May replace `workspace` by a blank one.
  void update(const Document& present, std::unique_ptr<Workspace>& workspace, double scene_time);

  /// The document that the window's workspace is to work on, or null for the present one.
  Document* document() { return queue_.empty() ? nullptr : &queue_.front().document; }

  /// Whether that keeps the window from showing the `present` document.
  bool holds_back(const Document& present) const;

  /// Once the workspace has that document's complete request, it must not be given another.
  void note_requested() { queue_.front().requested = true; }
  bool requested() const { return !queue_.empty() && queue_.front().requested; }

  /// Reads the shots whose results are there, once the window has been drawn and before the swap. Returns whether
  /// another frame is needed.
  bool take(const Workspace& shown, const WindowLook& look);

  /// What the window says about shots that have been waiting for a while. Empty if there are none.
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
    std::vector<std::function<void()>> moves;  ///< Asked for after these shots.
    bool requested = false;
    std::unique_ptr<Workspace> workspace;  ///< In the background.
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
