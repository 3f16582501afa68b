#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

constexpr double slider_gain = 1000;

void view_choice(Context& ui) {
  constexpr std::array<std::string_view, 4> names{"Wipe", "Beside", "Flicker", "Difference"};
  const Versus versus = ui.pane().view.versus;
  if (const int clicked = segments("versus", names, static_cast<int>(versus) - 1); clicked >= 0) {
    const auto chosen = static_cast<Versus>(clicked + 1);
    ui.set(&View::versus, chosen == versus ? Versus::off : chosen);
  }
  if (versus != Versus::difference) return;
  const double gain = ui.pane().view.gain;
  label("gain", "What the difference is multiplied by, to be seen.");
  auto fraction = static_cast<float>(std::clamp(std::log(gain) / std::log(slider_gain), 0.0, 1.0));
  if (slider("##gain", fraction, ImGui::GetContentRegionAvail().x - em(3.5F)))
    ui.set(&View::gain, std::round(std::pow(slider_gain, fraction)));
  ImGui::SameLine(0, em(0.2F));
  if (const auto typed = number_field(ui.state, "gain", gain, -FLT_MIN))
    ui.set(&View::gain, std::clamp(*typed, 1e-9, 1e12));
}

void metrics_list(Context& ui, const Comparison& comparison) {
  for (const auto& [name, value] : lines_of(comparison)) {
    text(name, colour::dim);
    ImGui::SameLine(em(7));
    if (comparison.worst && value == to_text(*comparison.worst)) {
      pixel_link(ui, *comparison.worst);
    } else {
      text(value);
      tooltip("Click to copy it.");
      if (ImGui::IsItemClicked()) copy(ui, value);
    }
  }
}

Metric chosen_metric(const Context& ui) {
  const Measurements* const measurements = ui.shown().measurements.get();
  return ui.state.aim.value_or(
      default_metric(measurements != nullptr ? measurements->comparison.value_or(Comparison{}) : Comparison{}));
}

void scores_outcome(const SourceScores& scores) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (scores.summary.count() > 0) {
    text(
        elided(fmt::format("Mean of {}: {}", scores.summary.count(), metric_text(scores.summary.mean(), scores.metric)),
               width));
    text(elided(fmt::format("Worst: {}, {}", metric_text(scores.summary.worst().comparison, scores.metric),
                            scores.summary.worst().name),
                width));
  }
  if (!scores.errors.empty())
    wrapped_text(fmt::format("{} could not be scored: {}", scores.errors.size(), scores.errors.begin()->second), width,
                 colour::warning);
}

void score_section(Context& ui) {
  const SourceScores* const scores = current_scores(ui);
  metric_choice(ui);
  if (const SourceScores* const running = ui.status.scores.get(); running != nullptr && running->running) {
    if (ImGui::Button("Cancel")) ui.emit(request::ScoreSources{});
    const std::size_t done = running->scores.size() + running->errors.size();
    ImGui::SameLine();
    ImGui::ProgressBar(static_cast<float>(done) / static_cast<float>(running->total), {-FLT_MIN, 0},
                       fmt::format("{} of {}", done, running->total).c_str());
    return;
  }
  if (ImGui::Button("Score all")) ui.emit(request::ScoreSources{chosen_metric(ui)});
  tooltip("Runs the stack on every open file, and compares each as this one is compared.");
  if (scores == nullptr) return;
  ImGui::SameLine();
  if (ImGui::Button("Sort, and go to the worst")) {
    ui.emit(edit::SortSources{scores->worst_first()});
    ui.emit(edit::SelectSource{0});
  }
  scores_outcome(*scores);
}

}  // namespace

void metric_choice(Context& ui) {
  constexpr std::array<std::string_view, 4> names{"PSNR", "SSIM", "FLIP", "Max"};
  label("metric", "What counts as better. Max is the largest error. For flow, PSNR stands for the endpoint error.");
  if (const int clicked = segments("metric", names, static_cast<int>(ui.state.aim.value_or(Metric::psnr)));
      clicked >= 0)
    ui.state.aim = clicked > 0 ? std::optional(static_cast<Metric>(clicked)) : std::nullopt;
}

const SourceScores* current_scores(const Context& ui) {
  const SourceScores* const scores = ui.status.scores.get();
  const bool current = scores != nullptr && scores->against == ui.document.scored_against() &&
                       scores->preset == ui.document.preset_of(ui.pane());
  return current ? scores : nullptr;
}

void compare_tool(Context& ui) {
  shown_image_combo(ui);
  other_image_combo(ui);
  view_choice(ui);
  ImGui::Separator();
  if (std::ranges::count_if(ui.document.sources, &Source::on_disk) > 1) {
    score_section(ui);
    ImGui::Separator();
  }
  const float width = ImGui::GetContentRegionAvail().x;
  const Measurements* const measurements = ui.shown().measurements.get();
  if (measurements != nullptr && !measurements->comparison_error.empty())
    wrapped_text(fmt::format("These cannot be compared, as {}.", measurements->comparison_error), width);
  if (measurements == nullptr || !measurements->comparison) return;
  metrics_list(ui, *measurements->comparison);
  ImGui::Separator();
  wrapped_text("These measurements are of the stored values, with integers as 0..1, as texeltap compare gives them.",
               width, colour::dim);
}

}  // namespace tt::ui
