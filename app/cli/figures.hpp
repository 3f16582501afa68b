// The figures of `compare` and `sweep`, as JSON and as tables.
#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/data_set.hpp"
#include "engine/score.hpp"

namespace tt {

/// A figure that is not finite is null once it is written.
nlohmann::ordered_json to_json(const Comparison& comparison);

/// With its `name`.
nlohmann::ordered_json to_json(const Score& score);

/// Bytes that are not UTF-8, as in a file's name, are replaced.
std::string json_text(const nlohmann::ordered_json& json, int indent = 2);

/// A cell of a CSV file. A spreadsheet would take text that starts like a formula for one, so that gets an apostrophe.
std::string text_cell(std::string_view text);

/// The same for a number, which is empty for NaN.
std::string number_cell(double value);

/// Throws unless the item's source and reference can pass through a stack without losing digits.
void refuse_rounded(const DataItem& item);

}  // namespace tt
