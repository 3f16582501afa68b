// Formats the metrics of `compare` and `sweep` as JSON and as tables.
#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/scoring/data_set.hpp"
#include "engine/score.hpp"

namespace tt {

/// Converts a comparison to JSON. A metric that is not finite is serialised as null.
nlohmann::ordered_json to_json(const Comparison& comparison);

/// Converts a score to JSON, including its `name`.
nlohmann::ordered_json to_json(const Score& score);

/// Serialises JSON. Invalid UTF-8, which can occur in file names, is replaced.
std::string json_text(const nlohmann::ordered_json& json, int indent = 2);

/// Formats text as a CSV cell. Text that a spreadsheet would interpret as a formula gets a leading apostrophe.
std::string text_cell(std::string_view text);

/// Formats a number as a CSV cell. NaN gives an empty cell.
std::string number_cell(double value);

/// Throws unless the item's source and reference can pass through a stack without losing precision.
void refuse_rounded(const DataItem& item);

}  // namespace tt
