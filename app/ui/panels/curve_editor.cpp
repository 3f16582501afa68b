// The control of `curves`: one of its curves at a time, over the histogram of the stage's input.
#include <algorithm>
#include <cmath>

#include "app/ui/fields.hpp"
#include "app/ui/widgets/plot.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "kernels/filters/tone/curves.hpp"

namespace tt::ui {
namespace {

constexpr double least_gap = 0.005;

MonotoneSpline::Points points_of(const NumberRows& rows) {
  MonotoneSpline::Points points{static_cast<int>(rows.size()), static_cast<int>(rows[0].size()), {}};
  for (float* next = points.values; const std::vector<double>& row : rows) next = std::ranges::copy(row, next).out;
  return points;
}

/// `channel` is -1 for all but alpha together. Heights go with the counts' square roots, so that small ones show.
void draw_histogram(const Plot& plot, const Histogram& histogram, int channel) {
  const int colours = histogram.channels.size() < 3 ? 1 : 3;
  std::array<double, Bins::count> counts{};
  for (int i = 0; i < colours; ++i) {
    if (channel < 0 || channel == i || colours == 1)
      std::ranges::transform(counts, histogram.channels[i], counts.begin(), std::plus());
  }
  const double most = std::max(std::ranges::max(counts), 1.0);
  for (int bin = 0; bin < Bins::count; ++bin) {
    const auto edge = [&](int place) { return histogram.bins.value_at(1.0 * place / Bins::count); };
    plot.list().AddRectFilled(plot.at(edge(bin), 0.9 * std::sqrt(counts.at(bin) / most)), plot.at(edge(bin + 1), 0),
                              colour::track);
  }
}

void draw_curve(const Plot& plot, const NumberRows& rows, ImU32 tint, int highlighted) {
  const MonotoneSpline spline = MonotoneSpline::through(points_of(rows));
  std::array<double, 129> values{};
  for (std::size_t i = 0; i < values.size(); ++i)
    values.at(i) = spline(static_cast<float>(i) / (values.size() - 1), static_cast<int>(rows.size()) - 1);
  plot.list().AddLine(plot.at(0, 0), plot.at(1, 1), colour::dim);
  plot.curve(values, tint);
  for (int i = 0; i < std::ssize(rows); ++i)
    plot.list().AddCircleFilled(plot.at(rows[i][0], rows[i][1]), em(0.25F), i == highlighted ? colour::accent : tint);
}

/// The place of the point under the pointer, or -1.
int pointed_point(const Plot& plot, const NumberRows& rows) {
  const auto distance = [&](const std::vector<double>& point) {
    const ImVec2 at = plot.at(point[0], point[1]);
    return std::hypot(at.x - ImGui::GetIO().MousePos.x, at.y - ImGui::GetIO().MousePos.y);
  };
  const auto nearest = std::ranges::min_element(rows, {}, distance);
  return ImGui::IsItemHovered() && distance(*nearest) < em(0.6F) ? static_cast<int>(nearest - rows.begin()) : -1;
}

/// Returns its place, or -1 if there is no room for it.
int insert_point(NumberRows& rows, double x, double y) {
  const auto is_near = [&](const std::vector<double>& point) { return std::abs(point[0] - x) < least_gap; };
  if (rows.size() == MonotoneSpline::most_points || std::ranges::any_of(rows, is_near)) return -1;
  const auto place = std::ranges::count_if(rows, [&](const std::vector<double>& point) { return point[0] < x; });
  rows.insert(rows.begin() + place, {x, y});
  return static_cast<int>(place);
}

/// Changes the points as the pointer asks, and returns the one to highlight.
int follow_pointer(State& state, const Plot& plot, NumberRows& rows) {
  const auto tidied = [](double value) { return std::round(value * 1000) / 1000; };
  const auto [across, up] = plot.values_at(ImGui::GetIO().MousePos);
  const int pointed = pointed_point(plot, rows);
  int& held = state.held_curve_point;
  if (ImGui::IsItemActivated()) {
    ++state.gesture;
    held = pointed >= 0 ? pointed : insert_point(rows, tidied(across), tidied(up));
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && pointed >= 0 && rows.size() > 2) {
    ++state.gesture;
    rows.erase(rows.begin() + pointed);
    return -1;
  }
  if (!ImGui::IsItemActive() || held < 0 || held >= std::ssize(rows)) return pointed;
  const double low = held > 0 ? rows[held - 1][0] + least_gap : 0;
  const double high = held + 1 < std::ssize(rows) ? rows[held + 1][0] - least_gap : 1;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) && low <= high)
    rows[held] = {tidied(std::clamp(across, low, high)), tidied(up)};
  return held;
}

}  // namespace

std::size_t curve_editor(Context& ui, const Stage& stage) {
  constexpr std::array<std::string_view, 4> names{"All", "Red", "Green", "Blue"};
  const ImGuiID chosen_id = ImGui::GetID("chosen curve");
  if (const int clicked = segments("curve", names, ImGui::GetStateStorage()->GetInt(chosen_id)); clicked >= 0)
    ImGui::GetStateStorage()->SetInt(chosen_id, clicked);
  const int chosen = ImGui::GetStateStorage()->GetInt(chosen_id);
  const auto& stored = std::get<NumberRows>(stage.values.at(chosen));
  if (!MonotoneSpline::suit(points_of(stored))) return chosen;

  NumberRows rows = stored;
  {
    const Plot plot("curve editor", std::min(0.6F * ImGui::GetContentRegionAvail().x, em(14)), {0, 1, false, "in"},
                    {0, 1, false, "out"}, em(0.4F));
    if (const auto found = ui.status.input_histograms.find(stage.name); found != ui.status.input_histograms.end())
      draw_histogram(plot, found->second, chosen - 1);
    const int highlighted = follow_pointer(ui.state, plot, rows);
    draw_curve(plot, rows, chosen > 0 ? colour::channels.at(chosen - 1) : colour::text, highlighted);
  }
  if (rows != stored)
    ui.emit(edit::SetValue{stage.name, stage.filter->params[chosen].spec.key, rows, ui.state.gesture});
  wrapped_text("Drag to add or move a point. A right click removes it.", ImGui::GetContentRegionAvail().x, colour::dim);
  return chosen;
}

}  // namespace tt::ui
