#include "app/session/document/workspace_edits.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"

namespace tt {
namespace {

using Kind = SourceSpec::Kind;

template <class Element>
void erase_at(std::vector<Element>& elements, std::size_t place) {
  elements.erase(elements.begin() + static_cast<std::ptrdiff_t>(place));
}

/// Each gives the number of elements if there is none.
std::size_t place_of_source(const Document& document, const SourceName& name) {
  return std::ranges::find(document.sources, name, &Source::name) - document.sources.begin();
}

std::size_t place_of_pane(const Document& document, int id) {
  return std::ranges::find(document.panes, id, &Pane::id) - document.panes.begin();
}

std::size_t place_of_received(const Document& document, const std::string& name) {
  return std::ranges::find(document.sources, name, &Source::sent_name) - document.sources.begin();
}

int free_id(const Document& document) { return std::ranges::max(document.panes, {}, &Pane::id).id + 1; }

/// Returns whether there was room. The new pane takes the linked panes' view.
bool add_pane(Document& document, Pane pane) {
  if (document.panes.size() == Document::max_panes) return false;
  pane.id = free_id(document);
  if (const Pane* const lead = document.find_pane(document.lead); lead != nullptr && lead->linked && pane.linked) {
    pane.view = pane.view.placed(lead->view.zoom, lead->view.centre);
    pane.view.fit = lead->view.fit;
  }
  document.panes.push_back(std::move(pane));
  return true;
}

void add_overlay(Source& source, const Overlay& overlay) {
  const auto known =
      std::ranges::find_if(source.overlays, [&](const Overlay& other) { return other.same_content(overlay); });
  if (known != source.overlays.end()) {
    known->role = overlay.role;
    return;
  }
  if (source.overlays.size() == Overlay::most_on_a_source)
    throw Error("{} has {} overlays, which is the most; remove one first", source.title, Overlay::most_on_a_source);
  source.overlays.push_back(overlay);
}

/// The panes that `Tile` gives, with no ids yet.
std::vector<Pane> tiled_panes(const Document& document) {
  const Pane plain{.source = document.pane().source};
  std::vector<Pane> panes;
  if (document.sources.size() > 1) {
    const std::size_t first = plain.source / Document::max_panes * Document::max_panes;
    for (std::size_t place = first; place < std::min(document.sources.size(), first + Document::max_panes); ++place)
      panes.push_back({.source = place});
    return panes;
  }
  if (document.filters(plain)) {
    panes.push_back({.source = plain.source, .image = std::string(source_name)});
    for (const Stage& stage : document.preset.stack.stages) {
      if (!stage.bypassed) panes.push_back({.source = plain.source, .image = stage.name});
    }
    panes.resize(std::min(panes.size(), Document::max_panes) - 1);  // The result stands for the last stage.
  }
  panes.push_back(plain);
  return panes;
}

}  // namespace

void take_workspace(Document& document, const Document& saved) {
  std::map<SourceName, std::size_t> places;
  for (const Source& source : document.sources) places.emplace(source.name, places.size());
  for (const Source& source : saved.sources) {
    const auto [place, fresh] = places.emplace(source.name, document.sources.size());
    (fresh ? document.sources.emplace_back() : document.sources[place->second]) = source;
  }
  give_titles(document.sources);
  const int first_id = free_id(document);
  document.panes = saved.panes;
  for (Pane& pane : document.panes) {
    pane.id += first_id;
    pane.source = places.at(saved.source_of(pane).name);
  }
  document.active = saved.active;
  document.enlarged = saved.enlarged;
  document.lead = saved.lead + first_id;
  document.filters_received = saved.filters_received;
}

void forget_source(Document& document, const std::string& text) {
  for (Pane& pane : document.panes) {
    if (pane.reference.value_or("").text == text) pane.reference.reset();
  }
  for (std::size_t place = document.sources.size(); place-- > 0;) {
    std::erase_if(document.sources[place].overlays,
                  [&](const Overlay& overlay) { return overlay.source.text == text; });
    if (document.sources[place].name.text != text) continue;
    if (document.sources.size() == 1) document.sources.emplace_back(SourceSpec::parse("sample:"));
    change(document, edit::CloseSource{place});
  }
}

namespace edit {

void change(Document& document, const OpenSources& open) {
  std::set<SourceName> known;
  for (const Source& source : document.sources) known.insert(source.name);
  for (const SourceSpec& source : open.sources) {
    if (known.insert(source.name).second)
      document.sources.emplace_back(source).filtered = document.filters_received || source.kind != Kind::received;
    if (!source.built_in() && std::exchange(document.demo, false)) document.preset.stack = {};
  }
  give_titles(document.sources);
  if (open.shows_first && !open.sources.empty())
    change(document, SelectSource{place_of_source(document, open.sources[0].name)});
}

void change(Document& document, const SelectSource& select) {
  const std::size_t place = std::min(select.place, document.sources.size() - 1);
  if (document.pane().source == place) return;
  if (const auto showing = std::ranges::find(document.panes, place, &Pane::source); showing != document.panes.end()) {
    document.active = showing - document.panes.begin();
    return;
  }
  active_pane(document).source = place;
  active_pane(document).sheet_view = {};
}

void change(Document& document, const SortSources& sort) {
  std::map<SourceName, std::size_t> ranks;
  for (const SourceName& name : sort.first) ranks.emplace(name, ranks.size());
  for (const Source& source : document.sources) ranks.emplace(source.name, ranks.size());
  const std::vector<Source> before = document.sources;
  std::ranges::sort(document.sources, {}, [&](const Source& source) { return ranks.at(source.name); });
  for (Pane& pane : document.panes) pane.source = place_of_source(document, before[pane.source].name);
}

// It takes the place of the untouched demo. It becomes active unless another received picture is, or it is an input.
void change(Document& document, const Receive& receive) {
  if (place_of_received(document, receive.name) < document.sources.size()) return;
  const SourceSpec source = SourceSpec::received_as(receive.name);
  const bool replaces_demo = document.demo && document.sources.size() == 1;
  change(document, OpenSources{{source}, replaces_demo});
  if (replaces_demo) {
    change(document, CloseSource{0});
    return;
  }
  const bool is_input = std::ranges::any_of(document.preset.inputs,
                                            [&](const auto& input) { return input.second.text == source.name.text; });
  const bool takes_over = !is_input && document.source().kind != Kind::received;
  if (add_pane(document, {.source = document.sources.size() - 1}) && takes_over)
    document.active = document.panes.size() - 1;
}

void change(Document& document, const ReceiveOverlay& receive) {
  const std::string& on = receive.overlay.on;
  auto under = std::ranges::find(document.sources, on, &Source::sent_name);
  if (under == document.sources.end()) under = std::ranges::find(document.sources, on, &Source::title);
  if (under == document.sources.end()) {
    change(document, Receive{on});
    under = std::ranges::find(document.sources, on, &Source::sent_name);
  }
  add_overlay(*under, receive.overlay);
}

void change(Document& document, const SetReadOption& set) {
  Source& source = active_source(document);
  SourceName name = source.name;
  if (set.key != "index") name.options.erase("index");  // The file may now have fewer parts.
  name.options[set.key] = set.value;
  if (set.value.empty()) name.options.erase(set.key);
  static_cast<SourceSpec&>(source) = SourceSpec::parse(name);
  source.sheet.reset();
  give_titles(document.sources);
}

void change(Document& document, const CloseSource& close) {
  if (document.sources.size() < 2 || close.place >= document.sources.size()) return;
  for (const Pane& pane : std::vector(document.panes)) {
    if (pane.source == close.place) change(document, ClosePane{pane.id});
  }
  erase_at(document.sources, close.place);
  for (Pane& pane : document.panes) {
    if (pane.source > close.place || pane.source == document.sources.size()) --pane.source;
  }
  give_titles(document.sources);
}

void change(Document& document, const SetDisplay& set) { active_source(document).display = set.display; }
void change(Document& document, const SetFiltered& set) { active_source(document).filtered = set.filtered; }
void change(Document& document, const SetOverlays& set) { active_source(document).overlays = set.overlays; }

void change(Document& document, const SetSheet& set) {
  active_source(document).sheet = set.sheet;
  if (!set.sheet) return;
  active_pane(document).image.clear();
  active_pane(document).view.versus = Versus::off;
}

void change(Document& document, const AddOverlay& add) {
  const std::size_t place = place_of_source(document, add.source);
  if (place == document.sources.size()) throw Error("{} is no longer open", add.source.text);
  add_overlay(document.sources[place], add.overlay);
}

void change(Document& document, const SetView& set) {
  const std::size_t place = place_of_pane(document, set.pane);
  if (place == document.panes.size()) return;
  const bool moves = !std::exchange(document.panes[place].view, set.view).placed_like(set.view);
  if (!moves || !document.panes[place].linked) return;
  document.lead = set.pane;
  for (Pane& pane : document.panes) {
    if (!pane.linked) continue;
    pane.view = pane.view.placed(set.view.zoom, set.view.centre);
    pane.view.fit = set.view.fit;
  }
}

void change(Document& document, const SetPane& set) {
  const std::size_t place = place_of_pane(document, set.pane.id);
  if (place < document.panes.size() && set.pane.source < document.sources.size()) document.panes[place] = set.pane;
}

void change(Document& document, const AddPane& add) {
  if (add.pane.source >= document.sources.size()) return;
  if (!add_pane(document, add.pane))
    throw Error("there are {} panes, which is the most; close one first", Document::max_panes);
  document.active = document.panes.size() - 1;
  document.enlarged = false;
}

void change(Document& document, const ClosePane& close) {
  const std::size_t place = place_of_pane(document, close.pane);
  if (document.panes.size() < 2 || place == document.panes.size()) return;
  erase_at(document.panes, place);
  if (place == document.active) document.enlarged = false;
  if (document.active > place || document.active == document.panes.size()) --document.active;
}

void change(Document& document, const SelectPane& select) {
  if (const std::size_t place = place_of_pane(document, select.pane); place < document.panes.size())
    document.active = place;
}

void change(Document& document, const Enlarge& enlarge) {
  document.enlarged = enlarge.enlarged && document.panes.size() > 1;
}

void change(Document& document, const Tile& /*tile*/) {
  if (std::exchange(document.enlarged, false)) return;
  const Pane active = document.pane();
  std::vector<Pane> wanted = tiled_panes(document);
  const bool by_source = document.sources.size() > 1;
  const auto same_content = [&](const Pane& a, const Pane& b) {
    return a.source == b.source && (by_source || a.image == b.image);
  };
  const auto present = [&](const Pane& pane) {
    return std::ranges::find_if(document.panes, [&](const Pane& other) { return same_content(pane, other); });
  };
  if (std::ranges::all_of(wanted, [&](const Pane& pane) { return present(pane) != document.panes.end(); }))
    wanted = {active};

  int id = free_id(document);
  for (Pane& pane : wanted) {
    if (same_content(pane, active)) {
      pane = active;
    } else if (const auto kept = present(pane); kept != document.panes.end()) {
      pane = *kept;
    } else {
      pane.id = id++;
    }
    if (wanted.size() > 1) pane.view.fit = true;
  }
  document.panes = std::move(wanted);
  document.active = std::min(place_of_pane(document, active.id), document.panes.size() - 1);
}

}  // namespace edit
}  // namespace tt
