// A document as JSON: a saved workspace, and what is kept for recovery. docs/workspace.md gives the format.
#pragma once

#include <nlohmann/json.hpp>

#include "app/session/document/document.hpp"

namespace tt {

inline constexpr std::string_view workspace_extension = ".texeltap";

/// Files inside `folder` are named relative to it, and all others absolutely. A snapshot is left out.
nlohmann::ordered_json to_json(const Document& document, const Path& folder = {});

/// Takes every version that has been released. Throws if it is no document.
Document document_from_json(const nlohmann::ordered_json& json, const Path& folder = "/");

/// The text of a file that is kept in `folder`. It has no undo history.
std::string workspace_text(const Document& document, const Path& folder = {});

/// Throws an `Error` that names the file and the cause.
Document load_workspace(const Path& path);

}  // namespace tt
