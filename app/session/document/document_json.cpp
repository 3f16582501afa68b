#include "app/session/document/document_json.hpp"

#include <algorithm>

#include "app/session/document/migration.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

constexpr int version = 2;
constexpr std::uintmax_t largest_file = 1 << 26;
constexpr int deepest_nesting = 16;

// Each of these calls `visit(key, member, least, most)` for a struct's numbers, so that writing and reading go by one
// list.

template <class T, class Struct>
concept ConstOrNot = std::is_same_v<std::remove_const_t<T>, Struct>;

void visit_numbers(ConstOrNot<View> auto& view, const auto& visit) {
  visit("fit", view.fit, 0, 1);
  visit("zoom", view.zoom, 1e-6, View::max_zoom);
  visit("x", view.centre.x, 0, 1);
  visit("y", view.centre.y, 0, 1);
  visit("versus", view.versus, 0, static_cast<int>(Versus::difference));
  visit("gain", view.gain, 1e-9, 1e12);
  visit("wipe_at", view.wipe_at, 0, 1);
  visit("vectors", view.vectors, 0, static_cast<int>(Vectors::arrows));
  visit("vector_range", view.vector_range, 0.1, 1000);
}

void visit_numbers(ConstOrNot<Display> auto& display, const auto& visit) {
  visit("channel", display.channel, -1, 3);
  visit("stops", display.stops, -100, 100);
  visit("range", display.range, 0, static_cast<int>(Display::Range::automatic));
  visit("low", display.low, -1e300, 1e300);
  visit("high", display.high, -1e300, 1e300);
  visit("palette", display.palette, -1, Display::categorical);
  visit("marks", display.marks, 0, 1);
  visit("clipping", display.clipping, 0, 1);
  visit("tile_ranges", display.tile_ranges, 0, 1);
}

void visit_numbers(ConstOrNot<Overlay> auto& overlay, const auto& visit) {
  visit("visible", overlay.visible, 0, 1);
  visit("outline", overlay.outline, 0, 1);
  visit("opacity", overlay.opacity, 0, 1);
  visit("scale", overlay.scale, 1e-3, 1e3);
}

Json numbers_of(const auto& value) {
  Json json;
  visit_numbers(value, [&](const char* key, auto member, double /*least*/, double /*most*/) {
    json[key] = static_cast<double>(member);
  });
  return json;
}

/// One that is left out keeps its default.
template <class Struct>
Struct with_numbers(const Json& json, Struct value = {}) {
  visit_numbers(value, [&]<class Member>(const char* key, Member& member, double least, double most) {
    member = static_cast<Member>(std::clamp(json.value(key, static_cast<double>(member)), least, most));
  });
  return value;
}

class Writer {
 public:
  explicit Writer(const Path& folder) : folder_(folder.empty() ? folder : real_path(folder)) {}

  Json json_of(const Preset& preset) const {
    return Json::parse(to_json_naming(preset, [&](const Path& file) { return name_of_file(file); }));
  }

  Json json_of(const Source& source) const {
    Json json{{"source", name_json(source)}};
    if (source.display != Display{}) json["display"] = numbers_of(source.display);
    if (!source.filtered) json["filtered"] = false;
    if (source.sheet) json["sheet"] = *source.sheet;
    for (const Overlay& overlay : source.overlays) {
      Json& entry =
          json["overlays"].emplace_back(Json{{"kind", name_of(overlay.role)}, {"source", name_json(overlay.source)}});
      if (!overlay.on.empty()) entry["on"] = overlay.on;
      if (!overlay.names.empty()) entry["names"] = overlay.names;
      entry.update(numbers_of(overlay));
    }
    return json;
  }

  Json json_of(const Pane& pane) const {
    Json json{{"source", pane.source},
              {"image", pane.image},
              {"other", pane.other},
              {"linked", pane.linked},
              {"view", numbers_of(pane.view)}};
    if (pane.sheet_view != View{}) json["sheet_view"] = numbers_of(pane.sheet_view);
    if (pane.reference) json["reference"] = name_json(*pane.reference);
    return json;
  }

 private:
  std::string name_of_file(const Path& file) const {
    const Path real = real_path(file.parent_path()) / file.filename();
    const Path inside = real.lexically_relative(folder_);
    return folder_.empty() || inside.empty() || *inside.begin() == ".." ? real : "." / inside;
  }

  Json name_json(const SourceSpec& source) const {
    return to_json(source.on_disk() ? SourceName{name_of_file(source.name.text), source.name.options} : source.name);
  }
  Json name_json(const SourceName& name) const { return name_json(SourceSpec::parse(name)); }

  Path folder_;
};

Pixel pixel_in(const Json& json, std::size_t first = 0) {
  return {std::clamp<int>(json.at(first), 0, max_side), std::clamp<int>(json.at(first + 1), 0, max_side)};
}

Json json_of(const Inspection& inspection) {
  Json json{{"tool", tool_names.at(static_cast<int>(inspection.tool))},
            {"logarithmic_bins", inspection.logarithmic_bins},
            {"stop_on_nan", inspection.stop_on_nan},
            {"probes", Json::array()}};
  for (const Pixel probe : inspection.probes) json["probes"].push_back({probe.x, probe.y});
  if (const auto& region = inspection.region)
    json["region"] = {region->x, region->y, region->x + region->width - 1, region->y + region->height - 1};
  if (const auto& line = inspection.line) json["line"] = {line->from.x, line->from.y, line->to.x, line->to.y};
  return json;
}

Inspection inspection_in(const Json& json) {
  Inspection inspection{.tool = static_cast<Tool>(place_among("tool", json.value("tool", ""), tool_names)),
                        .logarithmic_bins = json.value("logarithmic_bins", false),
                        .stop_on_nan = json.value("stop_on_nan", false)};
  for (const Json& probe : json.value("probes", Json::array())) inspection.probes.push_back(pixel_in(probe));
  if (inspection.probes.size() > Inspection::max_probes) throw Error("it has over {} probes", Inspection::max_probes);
  if (json.contains("region"))
    inspection.region = Region::between(pixel_in(json["region"]), pixel_in(json["region"], 2));
  if (json.contains("line")) inspection.line = {pixel_in(json["line"]), pixel_in(json["line"], 2)};
  return inspection;
}

Source source_in(const Json& json, const Path& folder) {
  Source source{SourceSpec::parse(source_from_json(json.at("source"), folder))};
  source.display = with_numbers<Display>(json.value("display", Json::object()));
  source.filtered = json.value("filtered", true);
  if (json.contains("sheet")) source.sheet = json["sheet"].get<bool>();
  for (const Json& entry : json.value("overlays", Json::array())) {
    const auto role = static_cast<Role>(
        1 + place_among("overlay", entry.at("kind").get<std::string>(), std::span(role_names).subspan(1)));
    source.overlays.push_back(
        with_numbers<Overlay>(entry, {role, source_from_json(entry.at("source"), folder), entry.value("on", ""),
                                      entry.value("names", std::vector<std::string>())}));
  }
  if (source.overlays.size() > Overlay::most_on_a_source)
    throw Error("a source has over {} overlays", Overlay::most_on_a_source);
  return source;
}

Pane pane_in(const Json& json, const Path& folder, int id) {
  Pane pane{.id = id,
            .source = json.at("source"),
            .image = json.value("image", ""),
            .other = json.value("other", std::string(source_name)),
            .view = with_numbers<View>(json.value("view", Json::object())),
            .sheet_view = with_numbers<View>(json.value("sheet_view", Json::object())),
            .linked = json.value("linked", true)};
  pane.sheet_view.versus = Versus::off;
  if (json.contains("reference")) pane.reference = source_from_json(json["reference"], folder);
  return pane;
}

}  // namespace

Json to_json(const Document& document, const Path& folder) {
  const Writer writer(folder);
  Json json{{"version", version},
            {"sources", Json::array()},
            {"panes", Json::array()},
            {"active", document.active},
            {"enlarged", document.enlarged},
            {"lead", std::ranges::find(document.panes, document.lead, &Pane::id) - document.panes.begin()},
            {"preset", writer.json_of(document.preset)},
            {"filters_received", document.filters_received},
            {"inspection", json_of(document.inspection)},
            {"playing", document.playing},
            {"loop", document.loop},
            {"speed", document.speed}};
  for (const Source& source : document.sources) json["sources"].push_back(writer.json_of(source));
  for (const Pane& pane : document.panes) json["panes"].push_back(writer.json_of(pane));
  for (const Preset& preset : document.undo) json["undo"].push_back(writer.json_of(preset));
  for (const Preset& preset : document.redo) json["redo"].push_back(writer.json_of(preset));
  return json;
}

Document document_from_json(const Json& json, const Path& folder) {
  if (!json.is_object() || !json.contains("sources")) throw Error("it is not a workspace, as it has no 'sources'");
  if (json.at("version") == 1) return document_from_json(version_2_of(json), folder);
  if (json.at("version") != version)
    throw Error("it has version {}, and this texeltap reads up to {}", json["version"].dump(), version);
  const auto preset_in = [&](const Json& preset) { return preset_from_json(preset.dump(), folder); };
  Document document{.panes = {},
                    .active = json.value("active", 0U),
                    .enlarged = json.value("enlarged", false),
                    .lead = std::clamp<int>(json.value("lead", 0), 0, Document::max_panes),
                    .preset = json.contains("preset") ? preset_in(json["preset"]) : Preset{},
                    .filters_received = json.value("filters_received", false),
                    .inspection = inspection_in(json.value("inspection", Json::object())),
                    .playing = json.value("playing", true),
                    .loop = json.value("loop", true),
                    .speed = std::clamp(json.value("speed", 1.0), 0.01, 100.0)};
  for (const Json& source : json.at("sources")) document.sources.push_back(source_in(source, folder));
  give_titles(document.sources);
  for (const Json& pane : json.at("panes")) {
    if (document.panes.size() == Document::max_panes) throw Error("it has over {} panes", Document::max_panes);
    document.panes.push_back(pane_in(pane, folder, static_cast<int>(document.panes.size())));
    if (document.panes.back().source >= document.sources.size())
      throw Error("it has no source number {}", document.panes.back().source);
  }
  if (document.active >= document.panes.size()) throw Error("it has no pane number {}", document.active);
  for (const Json& preset : json.value("undo", Json::array())) document.undo.push_back(preset_in(preset));
  for (const Json& preset : json.value("redo", Json::array())) document.redo.push_back(preset_in(preset));
  return document;
}

std::string workspace_text(const Document& document, const Path& folder) {
  Document present = document;
  present.undo.clear();
  present.redo.clear();
  return to_json(present, folder).dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Document load_workspace(const Path& path) try {
  if (std::error_code unknown; std::filesystem::file_size(path, unknown) > largest_file && !unknown)
    throw Error("a workspace takes at most {} MiB", mebibytes(largest_file));
  const auto limit_nesting = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > deepest_nesting) throw Error("it nests over {} levels deep", deepest_nesting);
    return true;
  };
  return document_from_json(Json::parse(read_file(path), limit_nesting, true, true), real_path(path).parent_path());
} catch (const std::exception& error) {
  throw Error("cannot read the workspace {}: {}", path.string(), message_of(error));
}

}  // namespace tt
