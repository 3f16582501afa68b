#pragma once

#include "app/session/evaluation/requests.hpp"

namespace tt {

/// Fills in `own.layers` for a pane whose frames have loaded, and sets `own.loading` while any layer is not ready.
/// `still` is the pane's source picture, or null for a video or a live source.
void request_layers(const Document& document, const Pane& pane, const Picture* still, Sources& sources,
                    PaneRequest& own);

/// Whether a source can be used as an overlay. Screens, windows and cameras cannot, because they need consent, and nor
/// can the scene, because it is rendered.
bool may_be_overlay(const SourceName& name);

}  // namespace tt
