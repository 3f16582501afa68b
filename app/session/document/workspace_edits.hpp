// The part of `apply_edit` that deals with sources and panes.
#pragma once

#include "app/session/document/edit.hpp"

namespace tt {

inline Pane& active_pane(Document& document) { return document.panes.at(document.active); }
inline Source& active_source(Document& document) { return document.sources.at(document.pane().source); }

/// Adds the sources of `saved`, with their display settings and overlays, and replaces the panes with those of `saved`.
void take_workspace(Document& document, const Document& saved);

/// Removes a source from the source list, the overlays and the references.
void forget_source(Document& document, const std::string& text);

namespace edit {

void change(Document& document, const OpenSources& open);
void change(Document& document, const SelectSource& select);
void change(Document& document, const SortSources& sort);
void change(Document& document, const Receive& receive);
void change(Document& document, const ReceiveOverlay& receive);
void change(Document& document, const SetReadOption& set);
void change(Document& document, const CloseSource& close);
void change(Document& document, const SetDisplay& set);
void change(Document& document, const SetFiltered& set);
void change(Document& document, const SetSheet& set);
void change(Document& document, const SetOverlays& set);
void change(Document& document, const AddOverlay& add);
void change(Document& document, const SetView& set);
void change(Document& document, const SetPane& set);
void change(Document& document, const AddPane& add);
void change(Document& document, const ClosePane& close);
void change(Document& document, const SelectPane& select);
void change(Document& document, const Enlarge& enlarge);
void change(Document& document, const Tile& tile);

}  // namespace edit
}  // namespace tt
