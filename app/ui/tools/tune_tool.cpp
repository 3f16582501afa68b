#include <fmt/ranges.h>

#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets/plot.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

/// For a setting of a kernel file's build: its value, and a few around that.
std::vector<std::string> values_to_try(const ParamInfo& param, const Value& value) {
  const std::string_view key = param.spec.key;
  if (key == "entry") return split(param.spec.choices, "|?");
  const std::string text = to_text(value);
  const std::optional<long long> whole = parse_count(text);
  if (param.kind == ParamKind::choice || key.starts_with("grid-") || key.starts_with("result-") ||
      key == "shared-bytes")
    return {};
  if (!whole) return {text};
  std::vector<std::string> values;
  for (const long long quarters : {1, 2, 4, 8, 16}) {
    if (*whole * quarters % 4 == 0 && *whole * quarters / 4 <= (key.starts_with("block-") ? 1024 : 1 << 30))
      values.push_back(std::to_string(*whole * quarters / 4));
  }
  return values;
}

/// Every number of the stack, each with a range worth trying.
std::vector<SweepAxis> candidates(const Stack& stack) {
  std::vector<SweepAxis> all;
  for (const Stage& stage : stack.stages) {
    for (std::size_t i = 0; i < stage.values.size() && !stage.bypassed; ++i) {
      const ParamInfo& param = stage.filter->params[i];
      if (const auto listed = param.of_build ? values_to_try(param, stage.values[i]) : std::vector<std::string>();
          !listed.empty())
        all.push_back({.stage = stage.name, .key = param.spec.key, .listed = listed});
      if (param.of_build || (param.kind != ParamKind::real && param.kind != ParamKind::integer)) continue;
      Range range = param.spec.slider.low < param.spec.slider.high ? param.spec.slider : param.spec.range;
      const double value = std::get<double>(stage.values[i]);
      if (value > range.low && value < range.high && (param.spec.logarithmic || param.kind == ParamKind::integer))
        range = {std::max(range.low, param.kind == ParamKind::integer ? std::floor(value / 4) : value / 4),
                 std::min(range.high, value * 3)};
      const double steps = param.kind == ParamKind::integer ? std::min(range.high - range.low + 1, 12.0) : 12;
      all.push_back({stage.name, param.spec.key, range.low, range.high, static_cast<int>(steps)});
    }
  }
  return all;
}

/// An axis with no stage is not used.
void axis_controls(State& state, SweepAxis& axis, const std::vector<SweepAxis>& choices, bool optional) {
  ImGui::PushID(&axis);
  label(optional ? "also vary" : "vary", "A parameter to try values of.");
  if (begin_combo(axis.stage.empty() ? "none" : axis.label())) {
    if (optional && ImGui::Selectable("none", axis.stage.empty())) axis = {};
    for (const SweepAxis& choice : choices) {
      ImGui::PushID(&choice);
      if (row(choice.label(), choice.label() == axis.label())) axis = choice;
      ImGui::PopID();
    }
    end_combo();
  }
  if (!axis.listed.empty()) {
    label("values", "With commas between them.");
    const auto typed = text_field(state, fmt::format("{}", fmt::join(axis.listed, ",")), -FLT_MIN);
    if (typed && !split(*typed, ",").empty()) axis.listed = split(*typed, ",");
  } else if (!axis.stage.empty()) {
    label("from, to", "The first value, the last, and how many there are.");
    const float width = (ImGui::GetContentRegionAvail().x - em(5.2F)) / 2;
    axis.from = number_field(state, "from", axis.from, width).value_or(axis.from);
    ImGui::SameLine(0, em(0.2F));
    axis.to = number_field(state, "to", axis.to, width).value_or(axis.to);
    ImGui::SameLine(0, em(0.2F));
    const double steps = number_field(state, "steps", axis.steps, em(2.3F)).value_or(axis.steps);
    axis.steps = static_cast<int>(std::clamp<double>(steps, 1, Sweep::max_points));
    ImGui::SameLine(0, em(0.3F));
    text("steps", colour::dim);
  }
  ImGui::PopID();
}

void run_controls(Context& ui) {
  State& state = ui.state;
  label("time limit", "The best point takes at most this many milliseconds. 0 sets no limit.");
  state.budget = std::max(number_field(state, "budget", state.budget, em(3.3F)).value_or(state.budget), 0.0);
  ImGui::SameLine(0, em(0.3F));
  text(state.budget > 0 ? "ms" : "ms (off)", colour::dim);
  align_right(em(5));
  const SweepProgress* const progress = ui.status.sweep.get();
  if (progress != nullptr && progress->running) {
    if (ImGui::Button("Cancel", {em(5), 0})) ui.emit(request::RunSweep{});
    const std::size_t count = progress->sweep.points.size();
    ImGui::ProgressBar(static_cast<float>(progress->done) / static_cast<float>(count), {-FLT_MIN, 0},
                       fmt::format("{} of {}", progress->done, count).c_str());
  } else if (ImGui::Button("Sweep", {em(5), 0})) {
    request::RunSweep run{.aim = state.aim};
    std::ranges::copy_if(state.axes, std::back_inserter(run.axes),
                         [](const SweepAxis& axis) { return !axis.stage.empty(); });
    ui.emit(run);
  }
}

bool is_taken(const Sweep& sweep, const SweepPoint& point, const Stack& stack) {
  for (std::size_t i = 0; i < sweep.axes.size(); ++i) {
    const int place = stack.find(sweep.axes[i].stage);
    if (place < 0) return false;
    const Stage& stage = stack.stages[place];
    const auto param =
        std::ranges::find(stage.filter->params, sweep.axes[i].key, [](const ParamInfo& one) { return one.spec.key; });
    if (param == stage.filter->params.end() ||
        to_text(stage.values[param - stage.filter->params.begin()]) != sweep.axes[i].text_of(point.values[i]))
      return false;
  }
  return true;
}

/// A variant that has been taken has a build of its own.
bool same_settings(const Stack& a, const Stack& b, bool builds_may_differ) {
  const auto settings = [](const Stage& stage) { return std::pair(to_text(stage), stage.bypassed); };
  return builds_may_differ ? std::ranges::equal(a.stages, b.stages, {}, settings, settings) : a == b;
}

/// The varied values may differ, as they do once a point is taken.
bool is_current(const SweepProgress& progress, const Document& document) try {
  const Sweep& sweep = progress.sweep;
  return progress.pictures == document.compared_pictures() &&
         (sweep.points.empty() ||
          same_settings(sweep.applied(sweep.points[0], document.preset.stack),
                        sweep.applied(sweep.points[0], sweep.stack), sweep.varies_only_builds()));
} catch (const Error&) {
  return false;
}

/// A sweep of one parameter is plotted against that, and one of two against time, until the user chooses.
int plotted_against(const State& state, const Sweep& sweep) {
  const auto axes = static_cast<int>(sweep.axes.size());
  return std::min(state.plot_against.value_or(axes == 1 ? 1 : 0), axes);
}

/// Points over the budget are dim, the best has the accent, and the stack's own has a ring.
void scatter(Context& ui, const Sweep& sweep, std::span<const SweepPoint* const> points, const SweepPoint* best) {
  const double budget = ui.state.budget;
  const int by = plotted_against(ui.state, sweep);
  const Metric metric = sweep.aim.value_or(default_metric(points[0]->comparison.value_or(Comparison{})));
  constexpr std::array titles{"PSNR, dB", "SSIM", "FLIP", "largest error", "endpoint error"};
  std::vector<double> xs;
  std::vector<double> ys;
  for (const SweepPoint* point : points) {
    xs.push_back(by == 0 ? point->milliseconds : point->values[by - 1]);
    ys.push_back(more_is_better(metric) ? point->quality() : -point->quality());
  }
  const float room = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();  // One row follows.
  const Plot plot("sweep", std::clamp(room, em(5), plot_height() + em(0.5F)),
                  Axis::around(xs, by == 0 ? "ms" : sweep.axes[by - 1].key),
                  Axis::around(ys, titles.at(static_cast<int>(metric))));
  if (by == 0 && budget > std::ranges::min(xs) && budget < std::ranges::max(xs))
    plot.list().AddLine(plot.at(budget, -INFINITY), plot.at(budget, INFINITY), colour::dim);

  for (std::size_t i = 1; i < points.size() && by == 1 && sweep.axes.size() == 1; ++i)
    plot.list().AddLine(plot.at(xs[i - 1], ys[i - 1]), plot.at(xs[i], ys[i]), colour::track);

  const SweepPoint* nearest = nullptr;
  float distance = em(0.7F);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const ImVec2 at = plot.at(xs[i], ys[i]);
    const ImU32 plain = budget > 0 && points[i]->milliseconds > budget ? colour::track : colour::text;
    plot.list().AddCircleFilled(at, em(points[i] == best ? 0.26F : 0.18F), points[i] == best ? colour::accent : plain);
    if (is_taken(sweep, *points[i], ui.document.preset.stack)) plot.list().AddCircle(at, em(0.4F), colour::text);
    const float here = std::hypot(at.x - ImGui::GetIO().MousePos.x, at.y - ImGui::GetIO().MousePos.y);
    if (here < distance) std::tie(nearest, distance) = std::pair(points[i], here);
  }
  if (nearest == nullptr) return;
  if (ImGui::IsItemClicked()) ui.emit(request::TakePoint{*nearest});
  tooltip(fmt::format("{}\n{}\nClick to take it.", sweep.describe(*nearest), outcome_text(*nearest)));
}

/// The right variants, the fastest first, and then the others.
void ranking(Context& ui, const Sweep& sweep, std::vector<const SweepPoint*> points) {
  std::ranges::sort(points, {},
                    [](const SweepPoint* point) { return std::pair(!point->is_right(), point->milliseconds); });
  long_list(std::ssize(points), [&](std::size_t place) {
    const SweepPoint& point = *points[place];
    std::string words = point.is_right() ? duration_text(1000 * point.milliseconds) : "wrong";
    for (std::size_t i = 0; i < sweep.axes.size(); ++i)
      words += fmt::format("   {}={}", sweep.axes[i].key, sweep.axes[i].text_of(point.values[i]));
    if (row(words, is_taken(sweep, point, ui.document.preset.stack))) ui.emit(request::TakePoint{point});
  });
}

void results(Context& ui, const SweepProgress& progress) {
  const Sweep& sweep = progress.sweep;
  const float width = ImGui::GetContentRegionAvail().x;
  const SweepPoint* const best = sweep.best(ui.state.budget > 0 ? std::optional(ui.state.budget) : std::nullopt);
  std::vector<const SweepPoint*> points;
  const SweepPoint* failed = nullptr;
  for (const SweepPoint& point : std::span(sweep.points).first(progress.done)) {
    std::isnan(point.quality()) ? void(failed = &point) : points.push_back(&point);
  }
  if (!is_current(progress, ui.document)) {
    heading("Out of date: sweep again.");
  } else if (best != nullptr && !progress.running) {
    if (ImGui::Button("Take the best")) ui.emit(request::TakePoint{*best});
    ImGui::SameLine();
    text(elided(sweep.describe(*best), ImGui::GetContentRegionAvail().x), colour::accent);
    tooltip(sweep.describe(*best));
    text(elided(outcome_text(*best), width));
  } else if (!progress.running && !points.empty()) {
    heading(sweep.by_time ? "No variant is both correct and within the time limit."
                          : "No point is within the time limit.");
  }
  if (sweep.by_time) ranking(ui, sweep, points);
  if (!points.empty() && !sweep.by_time) {
    scatter(ui, sweep, points, best);
    std::vector<std::string_view> names{"time"};
    for (const SweepAxis& axis : sweep.axes) names.emplace_back(axis.key);
    label("plot by", "");
    if (const int clicked = segments("against", names, plotted_against(ui.state, sweep)); clicked >= 0)
      ui.state.plot_against = clicked;
  }
  if (failed == nullptr) return;
  wrapped_text(
      fmt::format("{} of the points could not be measured. At {}: {}", progress.done - points.size(),
                  sweep.describe(*failed), failed->comparison ? "NaN or infinity meets another value" : failed->error),
      width, colour::dim);
}

}  // namespace

void tune_tool(Context& ui) {
  const std::vector<SweepAxis> choices = candidates(ui.document.preset.stack);
  if (choices.empty()) {
    wrapped_text("Add a filter with a number to tune, and choose a reference for it to match.",
                 ImGui::GetContentRegionAvail().x, colour::dim);
    return;
  }
  auto& [first, second] = ui.state.axes;
  const auto exists = [&](const SweepAxis& axis) {
    return std::ranges::count(choices, axis.label(), &SweepAxis::label) > 0;
  };
  if (!exists(first)) first = choices[0];
  if (!exists(second) || second.label() == first.label()) second = {};

  other_image_combo(ui);
  axis_controls(ui.state, first, choices, false);
  axis_controls(ui.state, second, choices, true);
  metric_choice(ui);
  run_controls(ui);
  if (ui.status.sweep && !ui.status.sweep->sweep.axes.empty()) {
    results(ui, *ui.status.sweep);
  } else if (ui.document.other_image(ui.pane()) == source_name) {
    wrapped_text("Choose what the result should match, such as a clean copy of a noisy picture.",
                 ImGui::GetContentRegionAvail().x, colour::dim);
  }
}

}  // namespace tt::ui
