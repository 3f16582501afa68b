#include "app/session/evaluation/workspace.hpp"

#include <ranges>

namespace tt {

void Workspace::poll() {
  for (PaneImages& pane : std::views::values(panes_)) pane.poll();
}

void Workspace::request(const Document& document, Sources& sources, const KernelsState& kernels, bool searches_nan) {
  std::erase_if(panes_, [&](const auto& entry) { return document.find_pane(entry.first) == nullptr; });
  active_ = document.pane().id;
  follow_streams(document, sources);
  for (const Pane& pane : document.panes) {
    PaneImages& images = panes_.try_emplace(pane.id, mode_, wake_, generation_).first->second;
    update_request(document, pane, sources, images.request);
    const bool filtered = document.source_of(pane).filtered;
    if (filtered && kernels.loading && kernels.blocker.empty()) images.request.loading = true;
    images.make_request(document, pane, searches_nan);
    if (filtered && !kernels.blocker.empty()) images.request.error = kernels.blocker;
  }
  drop_unused(document, sources);
}

void Workspace::run(double scene_time) {
  for (PaneImages& pane : std::views::values(panes_)) {
    pane.evaluator.set_scene_time(scene_time);
    pane.start(work_);
  }
  work_.run();
}

bool Workspace::working_async() const {
  return any([](const PaneImages& pane) { return pane.evaluator.working_async(); });
}

bool Workspace::loading() const {
  return any([](const PaneImages& pane) { return pane.request.loading && !pane.request.waiting; });
}

std::vector<std::string> Workspace::unallowed_captures() const {
  std::set<std::string> all;
  for (const PaneImages& pane : std::views::values(panes_))
    all.insert(pane.request.unallowed_captures.begin(), pane.request.unallowed_captures.end());
  return {all.begin(), all.end()};
}

bool Workspace::awaits_layers() const {
  return any([](const PaneImages& pane) { return pane.request.awaits_layers; });
}

bool Workspace::awaits_source_range() const { return any(&PaneImages::awaits_source_range); }

bool Workspace::settled(bool patient) const {
  return !panes_.empty() && !any([&](const PaneImages& pane) {
    const PaneRequest& request = pane.request;
    return request.error.empty() && (patient || !request.waiting) && (request.loading || !pane.evaluator.settled());
  });
}

bool Workspace::ready_for_a_shot() const {
  return !panes_.empty() && !any([](const PaneImages& pane) {
    if (!pane.request.error.empty() || pane.request.waiting) return false;
    const bool settled = pane.evaluator.settled() && (pane.request.has_scene || !pane.finding_range());
    return pane.request.loading || (!pane.evaluator.shows_preset() && !settled);
  });
}

std::uint64_t Workspace::results() const {
  std::uint64_t sum = 0;
  for (const PaneImages& pane : std::views::values(panes_)) sum += pane.evaluator.results();
  return sum;
}

bool Workspace::read_values(const Document& document, const std::map<int, WantedPixels>& wanted) {
  bool arrived = false;
  for (auto& [id, images] : panes_) {
    const auto own = wanted.find(id);
    if (const Pane* const pane = document.find_pane(id))
      arrived = images.read_values(document, *pane, own != wanted.end() ? own->second : WantedPixels{}) || arrived;
  }
  return arrived;
}

std::vector<PaneStatus> Workspace::status(const Document& document) const {
  std::vector<PaneStatus> all;
  for (const Pane& pane : document.panes) {
    if (const auto found = panes_.find(pane.id); found != panes_.end())
      all.push_back(found->second.status(document, pane));
  }
  return all;
}

Canvas::Content Workspace::content(const Document& document, std::span<const PaneLayout> layouts, bool flickers) const {
  Canvas::Content content;
  for (const PaneLayout& layout : layouts) {
    const auto found = panes_.find(layout.id);
    content.panes.push_back(found != panes_.end()
                                ? found->second.content(document, *document.find_pane(layout.id), layout, flickers)
                                : Canvas::PaneContent{layout});
  }
  return content;
}

}  // namespace tt
