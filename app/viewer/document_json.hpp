// A document as JSON, with absolute paths. A snapshot is left out.
#pragma once

#include <nlohmann/json.hpp>

#include "app/viewer/document.hpp"

namespace tt {

nlohmann::ordered_json to_json(const Document& document);

/// Throws if it is not what `to_json` gives.
Document document_from_json(const nlohmann::ordered_json& json);

}  // namespace tt
