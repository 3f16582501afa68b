// JSON serialisation of a document, for saved workspaces and crash recovery. docs/workspace.md gives the format.
#pragma once

#include <nlohmann/json.hpp>

#include "app/session/document/document.hpp"

namespace tt {

inline constexpr std::string_view workspace_extension = ".texeltap";

/// Serialises a document. Paths inside `folder` are relative to it, and all others are absolute. The snapshot is
/// omitted.
nlohmann::ordered_json to_json(const Document& document, const Path& folder = {});

/// Reads a document in any released format version. Throws if the JSON is not a document.
Document document_from_json(const nlohmann::ordered_json& json, const Path& folder = "/");

/// Returns the contents of a workspace file that will be stored in `folder`. The undo history is omitted.
std::string workspace_text(const Document& document, const Path& folder = {});

/// Loads a workspace file. On failure it throws an `Error` that names the file and the cause.
Document load_workspace(const Path& path);

}  // namespace tt
