// Brings documents of earlier releases to the present version.
#pragma once

#include <nlohmann/json.hpp>

namespace tt {

/// Version 1 has one view, whose display serves all sources, and its stack applies to all.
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
