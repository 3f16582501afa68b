#pragma once

#include "app/session/evaluation/orders.hpp"

namespace tt {

/// Fills in `own.trimmings` for a pane whose frames are there, and sets `own.loading` while some are not ready. `still`
/// is its source, unless that moves.
void order_trimmings(const Document& document, const Pane& pane, const Picture* still, Sources& sources,
                     PaneOrder& own);

/// Screens and cameras need consent, and the scene is drawn, so those may not.
bool may_be_overlay(const SourceName& name);

}  // namespace tt
