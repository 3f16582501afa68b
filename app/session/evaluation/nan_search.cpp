#include "app/session/evaluation/nan_search.hpp"

#include "app/common/measurement_text.hpp"

namespace tt {
namespace {

std::string finding_text(const BadImage& bad) {
  const std::string where =
      fmt::format("{} pixel{}, the first at {}", bad.pixels, bad.pixels > 1 ? "s" : "", to_text(bad.first));
  if (bad.name == source_name) return fmt::format("The source itself holds NaN or infinity: {}.", where);
  if (bad.name.empty()) return fmt::format("Rounding the result to f16 makes infinity: {}.", where);
  return fmt::format("{} is the first stage with NaN or infinity: {}.", bad.name, where);
}

}  // namespace

bool NanSearch::follow(const Evaluator& evaluator, bool animated) {
  if (!evaluator.error().empty()) finding_ = false;
  if (!finding_ && !document_.inspection.stop_on_nan) return false;
  if (evaluator.measuring()) return true;
  const std::shared_ptr<const Measurements>& measurements = evaluator.measurements();
  if (!measurements || !measurements->measures.every_stage) return evaluator.error().empty();
  const bool fresh = std::exchange(searched_, measurements) != measurements;
  const bool asked = std::exchange(finding_, false);
  const std::optional<BadImage> bad = measurements->first_bad_image;
  if (!bad) {
    if (asked) outlets_.tell("No stage holds NaN or infinity.");
    return false;
  }
  if (!asked && !(fresh && animated)) return false;

  Inspection inspection = document_.inspection;
  inspection.tool = Tool::inspect;
  inspection.region.reset();
  outlets_.execute(edit::SetInspection{inspection});
  Pane pane = document_.pane();
  pane.image = bad->name;
  outlets_.execute(edit::SetPane{pane});
  if (animated) outlets_.execute(edit::Play{false});
  outlets_.tell(finding_text(*bad));
  return true;
}

}  // namespace tt
