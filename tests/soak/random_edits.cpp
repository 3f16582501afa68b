#include "tests/soak/random_edits.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

namespace tt::soak {
namespace {

constexpr std::size_t most_stages = 5;

/// Of any number, so that sizes stay small and frames many.
constexpr double largest_value = 400;

}  // namespace

Command RandomEdits::next(const Document& document) {
  const std::size_t percent = below(100);
  if (percent < 66) return change_stack(document);
  if (percent < 74) return edit::Undo{};
  if (percent < 78) return edit::Redo{};
  if (percent < 83) return change_source(document);
  if (percent < 87) return change_panes(document);
  if (percent < 94) return change_view(document);
  if (percent < 95) return request::Screenshot{static_cast<Shot>(below(5))};
  if (percent < 96) return request::PinSnapshot{};
  if (percent < 97) return request::StepFrame{below(2) == 0 ? 1 : -1};
  if (percent < 98) glfwSetWindowSize(glfwGetCurrentContext(), between(320, 640), between(240, 480));
  return edit::Play{below(3) > 0};
}

Edit RandomEdits::change_stack(const Document& document) {
  const auto& stages = document.preset.stack.stages;
  const std::size_t kind = below(20);
  if (stages.empty() || (kind < 4 && stages.size() < most_stages)) return edit::AddStage{any_of(all_filters()).name};
  const std::size_t place = below(stages.size());
  const std::string& stage = stages[place].name;
  if (kind < 7) return edit::RemoveStage{stage};
  if (kind < 8) return edit::MoveStage{stage, below(stages.size())};
  if (kind < 9) return edit::Bypass{stage, !stages[place].bypassed};
  if (kind < 10) return edit::SetFrom{stage, any_of(document.images_before(place))};
  return change_value(document, place);
}

Edit RandomEdits::change_value(const Document& document, std::size_t place) {
  const Stage& stage = document.preset.stack.stages[place];
  if (stage.filter->params.empty()) return edit::ResetStage{stage.name};
  const ParamInfo param = any_of(stage.filter->params);
  const char* const key = param.spec.key;
  if (param.kind == ParamKind::choice) return edit::SetValue{stage.name, key, any_of(param.choices())};
  if (param.kind == ParamKind::image) {
    if (below(4) > 0) return edit::SetValue{stage.name, key, any_of(document.images_before(place))};
    return edit::UseSource{stage.name, key, document.sources[below(lasting_)].name};
  }
  const double* const initial = std::get_if<double>(&param.initial);
  if (initial == nullptr) return edit::ResetStage{stage.name};
  const Range range = param.spec.slider.low < param.spec.slider.high ? param.spec.slider : param.spec.range;
  const double far = std::lerp(range.low, range.high, between(0, 100) / 100.0);
  const double value = std::min(std::lerp(*initial, far, 0.3), largest_value);
  return edit::SetValue{stage.name, key, param.kind == ParamKind::integer ? std::round(value) : value};
}

Edit RandomEdits::change_source(const Document& document) {
  if (below(3) > 0) return edit::SelectSource{below(document.sources.size())};
  if (document.sources.size() > lasting_ + 2) return edit::CloseSource{lasting_};
  const int width = between(1, 400);
  return edit::OpenSources{{SourceSpec::parse(fmt::format("pattern:zone-plate:{}x{}", width, between(1, 300)))}};
}

Edit RandomEdits::change_panes(const Document& document) {
  constexpr std::size_t most_panes = 3;
  const int any_pane = document.panes[below(document.panes.size())].id;
  const Source& any_source = document.sources[below(lasting_)];
  switch (below(8)) {
    case 0:
      return document.panes.size() < most_panes ? Edit{edit::AddPane{{.source = below(document.sources.size())}}}
                                                : edit::ClosePane{any_pane};
    case 1:
    case 2: return edit::ClosePane{any_pane};
    case 3: return edit::SelectPane{any_pane};
    case 4: return below(2) == 0 ? Edit{edit::Enlarge{!document.enlarged}} : edit::SetFiltered{below(2) == 0};
    case 5: return edit::SetSheet{below(2) == 0};
    case 6:
      return edit::SetDisplay{{.range = static_cast<Display::Range>(below(3)),
                               .palette = between(-1, Display::categorical),
                               .tile_ranges = below(2) == 0}};
    default:
      return edit::SetOverlays{std::vector(below(2), Overlay{static_cast<Role>(between(1, 6)), any_source.name})};
  }
}

Edit RandomEdits::change_view(const Document& document) {
  if (below(2) == 0) {
    const View view{.fit = below(2) == 0, .zoom = between(1, 80) / 2.0, .versus = static_cast<Versus>(below(5))};
    return edit::SetView{document.pane().id, view};
  }
  if (below(2) == 0) {
    Pane pane = document.pane();
    pane.other = any_of(document.images(pane));
    pane.image = below(3) == 0 ? any_of(document.images(pane)) : "";
    return edit::SetPane{pane};
  }
  Inspection inspection{.tool = static_cast<Tool>(below(tool_names.size()))};
  if (below(3) == 0) inspection.region = Region{between(0, 99), between(0, 99), between(1, 99), between(1, 99)};
  if (below(3) == 0) inspection.probes.push_back({between(0, 99), between(0, 99)});
  return edit::SetInspection{inspection};
}

}  // namespace tt::soak
