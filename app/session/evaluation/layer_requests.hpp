#pragma once

#include "app/session/evaluation/requests.hpp"

namespace tt {

/// Fills in `own.layers` for a pane whose frames are there, and sets `own.loading` while some are not ready. `still`
/// is its source, unless that is a video or a live source.
void request_layers(const Document& document, const Pane& pane, const Picture* still, Sources& sources,
                    PaneRequest& own);

/// Screens and cameras need consent, and the scene is drawn, so those may not.
bool may_be_overlay(const SourceName& name);

}  // namespace tt
