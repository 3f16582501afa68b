// Turns a pane of the document into what has to be computed and drawn, and has what that needs loaded or played.
#pragma once

#include "app/session/document/document.hpp"
#include "app/session/evaluation/evaluator.hpp"
#include "app/session/sources/sources.hpp"

namespace tt {

/// One overlay's data. It has none while it is hidden, has not come yet, or has an `error`.
struct OverlayOrder {
  Overlay settings;
  std::string error;
  Inbox::Stamp stamp;
  ContentId content = 0;
  Frame image;  ///< Of a mask or flow.
  std::optional<SheetSource> heat;
  std::shared_ptr<const Shapes> shapes;
  std::shared_ptr<const std::vector<std::string>> names;  ///< Of a mask's classes.
  std::optional<std::array<double, 2>> range;
};

/// What a pane shows beside the evaluator's images. It has to come on screen together with them.
struct PaneLayers {
  Inbox::Stamp stamp;
  std::optional<std::array<double, 2>> sent_range;
  bool holds_counts = false;
  std::optional<SheetSource> sheet;
  long long entries = 0;               ///< Of the batch, if it can be shown as a sheet.
  std::optional<SheetSource> summary;  ///< For the range of a source whose usual display depends on that.
  std::vector<OverlayOrder> overlays;
};

/// It is complete unless there is something `loading`, or an `error`.
struct PaneRequest {
  RenderRequest request;
  PaneLayers layers;
  bool loading = false;
  bool waiting = false;        ///< It is loading until another program shows a picture, which may be never.
  bool awaits_layers = false;  ///< It is loading only those, which the next frame would make useless.
  std::string error;
  bool source_unreadable = false;               ///< That is what the error is about.
  std::vector<std::string> unallowed_captures;  ///< Or those are.
  std::string warning;                          ///< How a picture or a stream falls short of its file.

  std::shared_ptr<const Picture> picture;  ///< The source, if it is still, of the last complete request.
  double pixel_aspect = 1;
  bool plays = false;      ///< It has a frame of a stream.
  bool has_scene = false;  ///< It follows the scene's time.

  // Kept from one request to the next.
  SourceName source;
  std::uint64_t changes_of_source = 0;
  SceneInputs scenes;
};

/// Call it before the panes' requests, and `drop_unused` after them.
void follow_streams(const Document& document, Sources& sources);
void drop_unused(const Document& document, Sources& sources);

void update_request(const Document& document, const Pane& pane, Sources& sources, PaneRequest& own);

}  // namespace tt
