#include "app/viewer/document_json.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

constexpr int version = 1;

/// Calls `visit(key, member, least, most)` for each of a view's numbers, so that writing and reading go by one list.
void visit_view(auto& view, const auto& visit) {
  visit("fit", view.fit, 0, 1);
  visit("zoom", view.zoom, 1e-6, View::max_zoom);
  visit("x", view.centre.x, 0, 1);
  visit("y", view.centre.y, 0, 1);
  visit("versus", view.versus, 0, static_cast<int>(Versus::difference));
  visit("gain", view.gain, 1e-9, 1e12);
  visit("wipe_at", view.wipe_at, 0, 1);
  visit("vectors", view.vectors, 0, static_cast<int>(Vectors::arrows));
  visit("vector_range", view.vector_range, 0.1, 1000);
  visit("channel", view.display.channel, -1, 3);
  visit("stops", view.display.stops, -100, 100);
  visit("low", view.display.low, -1e300, 1e300);
  visit("high", view.display.high, -1e300, 1e300);
  visit("automatic", view.display.automatic, 0, 1);
  visit("palette", view.display.palette, -1, 2);
  visit("marks", view.display.marks, 0, 1);
}

Json absolute_json(const SourceSpec& source) {
  return to_json(source.on_disk() ? SourceName{real_path(source.name.text).string(), source.name.options}
                                  : source.name);
}

Json json_of(const Preset& preset) { return Json::parse(to_json(preset, "/")); }
Preset preset_in(const Json& json) { return preset_from_json(json.dump(), "/"); }

Pixel pixel_in(const Json& json, std::size_t first = 0) {
  return {std::clamp<int>(json.at(first), 0, max_side), std::clamp<int>(json.at(first + 1), 0, max_side)};
}

Json json_of(const Inspection& inspection) {
  Json json{{"tool", tool_names.at(static_cast<int>(inspection.tool))},
            {"image", inspection.image},
            {"other", inspection.other},
            {"logarithmic_bins", inspection.logarithmic_bins},
            {"stop_on_nan", inspection.stop_on_nan},
            {"probes", Json::array()}};
  for (const Pixel probe : inspection.probes) json["probes"].push_back({probe.x, probe.y});
  if (const auto& region = inspection.region)
    json["region"] = {region->x, region->y, region->x + region->width - 1, region->y + region->height - 1};
  if (const auto& line = inspection.line) json["line"] = {line->from.x, line->from.y, line->to.x, line->to.y};
  if (const auto& reference = inspection.reference) json["reference"] = absolute_json(SourceSpec::parse(*reference));
  return json;
}

Inspection inspection_in(const Json& json) {
  Inspection inspection{.tool = static_cast<Tool>(place_among("tool", json.at("tool").get<std::string>(), tool_names)),
                        .image = json.at("image"),
                        .other = json.at("other"),
                        .logarithmic_bins = json.at("logarithmic_bins"),
                        .stop_on_nan = json.at("stop_on_nan")};
  for (const Json& probe : json.at("probes")) inspection.probes.push_back(pixel_in(probe));
  if (json.contains("region"))
    inspection.region = Region::between(pixel_in(json["region"]), pixel_in(json["region"], 2));
  if (json.contains("line")) inspection.line = {pixel_in(json["line"]), pixel_in(json["line"], 2)};
  if (json.contains("reference")) inspection.reference = source_from_json(json["reference"], "/");
  return inspection;
}

}  // namespace

Json to_json(const Document& document) {
  Json json{{"version", version},
            {"sources", Json::array()},
            {"current", document.current},
            {"preset", json_of(document.preset)},
            {"inspection", json_of(document.inspection)},
            {"playing", document.playing},
            {"loop", document.loop},
            {"speed", document.speed}};
  for (const SourceSpec& source : document.sources) json["sources"].push_back(absolute_json(source));
  visit_view(document.view, [&](const char* key, auto value, double /*least*/, double /*most*/) {
    json["view"][key] = static_cast<double>(value);
  });
  for (const Preset& preset : document.undo) json["undo"].push_back(json_of(preset));
  for (const Preset& preset : document.redo) json["redo"].push_back(json_of(preset));
  return json;
}

Document document_from_json(const Json& json) {
  if (json.at("version") != version)
    throw Error("it has version {}, and this texeltap reads {}", json["version"].dump(), version);
  Document document{.current = json.at("current"),
                    .preset = preset_in(json.at("preset")),
                    .inspection = inspection_in(json.at("inspection")),
                    .playing = json.at("playing"),
                    .loop = json.at("loop"),
                    .speed = std::clamp<double>(json.at("speed"), 0.01, 100)};
  for (const Json& source : json.at("sources"))
    document.sources.push_back(SourceSpec::parse(source_from_json(source, "/")));
  if (document.current >= document.sources.size()) throw Error("it has no source number {}", document.current);
  visit_view(document.view, [&]<class Member>(const char* key, Member& member, double least, double most) {
    member = static_cast<Member>(std::clamp<double>(json.at("view").at(key), least, most));
  });
  for (const Json& preset : json.value("undo", Json::array())) document.undo.push_back(preset_in(preset));
  for (const Json& preset : json.value("redo", Json::array())) document.redo.push_back(preset_in(preset));
  return document;
}

}  // namespace tt
