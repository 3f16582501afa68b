// Turns a document pane into a request for what to compute and draw, and starts loading or playing what that needs.
#pragma once

#include "app/session/document/document.hpp"
#include "app/session/evaluation/evaluator.hpp"
#include "app/session/sources/sources.hpp"

namespace tt {

/// One overlay's data. There is no data while the overlay is hidden, has not arrived yet, or has an `error`.
struct OverlayOrder {
  Overlay settings;
  std::string error;
  Inbox::Stamp stamp;
  ContentId content = 0;
  Frame image;  ///< The pixels of a mask or an optical flow field.
  std::optional<SheetSource> heat;
  std::shared_ptr<const Shapes> shapes;
  std::shared_ptr<const std::vector<std::string>> names;  ///< A mask's class names.
  std::optional<std::array<double, 2>> range;
};

/// What a pane shows in addition to the evaluator's images. It must appear on screen together with those images.
struct PaneLayers {
  Inbox::Stamp stamp;
  std::optional<std::array<double, 2>> sent_range;
  bool holds_counts = false;
  std::optional<SheetSource> sheet;
  long long entries = 0;  ///< The batch size, if the batch can be shown as a contact sheet.
  /// Used to compute the value range of a source whose default display depends on that range.
  std::optional<SheetSource> summary;
  std::vector<OverlayOrder> overlays;
};

/// Everything that one pane needs computed and drawn. The request is complete unless `loading` or `error` is set.
struct PaneRequest {
  RenderRequest request;
  PaneLayers layers;
  bool loading = false;
  bool waiting = false;  ///< Whether it is waiting for another program to send a picture, which may never happen.
  /// Whether only the layers are still loading. Advancing to the next frame would make them useless.
  bool awaits_layers = false;
  std::string error;
  bool source_unreadable = false;               ///< Whether `error` is about a source that cannot be read.
  std::vector<std::string> unallowed_captures;  ///< The capture sources that lack consent, if `error` is about those.
  std::string warning;                          ///< How a picture or stream, as loaded, falls short of its file.

  std::shared_ptr<const Picture> picture;  ///< The source of the last complete request, if it is a still picture.
  double pixel_aspect = 1;
  bool plays = false;      ///< Whether the request has a frame from a stream.
  bool has_scene = false;  ///< Whether the request depends on the scene's time.

  // Kept from one request to the next.
  SourceName source;
  std::uint64_t changes_of_source = 0;
  SceneInputs scenes;
};

/// Opens the streams that the document plays. Call it before updating the panes' requests, and `drop_unused`
/// afterwards.
void follow_streams(const Document& document, Sources& sources);
void drop_unused(const Document& document, Sources& sources);

void update_request(const Document& document, const Pane& pane, Sources& sources, PaneRequest& own);

}  // namespace tt
