// Migrates documents from earlier releases to the current format version.
#pragma once

#include <nlohmann/json.hpp>

namespace tt {

/// Converts a version 1 document to version 2. Version 1 has a single view, and its display settings and stack apply to
/// all sources.
inline nlohmann::ordered_json version_2_of(nlohmann::ordered_json json) {
  using Json = nlohmann::ordered_json;
  Json display = json.at("view");
  const bool fixed = display.at("low") != 0 || display.at("high") != 1;
  display["range"] = display.at("automatic") != 0 ? 2 : static_cast<int>(fixed);
  for (Json& source : json.at("sources")) source = {{"source", source}, {"display", display}};

  Json pane = json.at("inspection");
  pane["source"] = json.at("current");
  pane["view"] = json.at("view");
  json["panes"] = Json::array({pane});
  json["filters_received"] = !json.at("preset").at("stages").empty();
  json["version"] = 2;
  return json;
}

}  // namespace tt
