#pragma once

#include "app/capture_consent.hpp"
#include "app/viewer/document.hpp"
#include "app/viewer/evaluator.hpp"
#include "app/viewer/inbox.hpp"
#include "app/viewer/pictures.hpp"
#include "app/viewer/playback.hpp"

namespace tt {

/// Turns the document into an order for the evaluator, and has what that needs loaded or played.
class Orders {
 public:
  Orders(Pictures& pictures, Playback& playback, Inbox& inbox, CaptureConsent given)
      : consent(std::move(given)), pictures_(pictures), playback_(playback), inbox_(inbox) {}

  void update(const Document& document);

  bool has_scene() const { return order.follows_scene_time() || scene_frame_ != 0; }

  CaptureConsent consent;
  double scene_time = 0;  ///< For a scene that is an input.

  /// It is complete unless there is something `loading`, or an `error`.
  Order order;
  bool loading = false;
  bool waiting = false;  ///< It is loading until another program shows a picture, which may be never.
  std::string error;
  bool source_unreadable = false;               ///< That is what the error is about.
  std::vector<std::string> unallowed_captures;  ///< Or those are.

  std::shared_ptr<const Picture> picture;  ///< The source, if it is still, of the last complete order.
  std::string caveat;                      ///< How a picture or a stream falls short of its file.

 private:
  std::shared_ptr<const Picture> need(std::string_view name, const SourceName& given);
  void expect_neighbours(const Document& document);

  Pictures& pictures_;
  Playback& playback_;
  Inbox& inbox_;
  SourceName source_;
  std::uint64_t changes_of_source_ = 0;
  ContentId received_frame_ = 0;
  SceneInputs scenes_;
  ContentId scene_frame_ = 0;
};

}  // namespace tt
