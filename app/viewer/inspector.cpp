#include "app/viewer/inspector.hpp"

#include "app/figure_text.hpp"

namespace tt {
namespace {

constexpr double flicker_seconds = 0.5;

/// An automatic range spans the shown channels' finite values, leaving out alpha.
Display resolved(Display display, const ImageDesc& shown, const Measurements* figures) {
  if (display.channel >= shown.format.channels) display.channel = -1;
  if (!display.automatic || figures == nullptr || !figures->statistics) return display;
  const auto& channels = figures->statistics->channels;
  const int colours = std::min(shown.format.channels - (shown.alpha != Alpha::none ? 1 : 0), 3);
  double low = INFINITY;
  double high = -INFINITY;
  for (int i = 0; i < std::ssize(channels); ++i) {
    if (display.channel >= 0 ? i != display.channel : i >= colours) continue;
    low = std::fmin(low, channels[i].least);
    high = std::fmax(high, channels[i].most);
  }
  if (!is_float(shown.format.sample)) {  // The statistics are of values before rounding.
    low = std::max(low, 0.0);
    high = std::min(high, 1.0);
  }
  if (low < high) std::tie(display.low, display.high) = std::pair(low, high);
  return display;
}

std::string finding_text(const BadImage& bad) {
  const std::string where =
      fmt::format("{} pixel{}, the first at {}", bad.pixels, bad.pixels > 1 ? "s" : "", to_text(bad.first));
  if (bad.name == source_name) return fmt::format("The source itself holds NaN or infinity: {}.", where);
  if (bad.name.empty()) return fmt::format("Rounding the result to f16 makes infinity: {}.", where);
  return fmt::format("{} is the first stage with NaN or infinity: {}.", bad.name, where);
}

/// A source that counts things would show nothing in a range of 0..1.
Display display_of(const Document& document, const Picture* picture) {
  const bool labels = picture != nullptr && is_count(picture->frame.number.value_or(Number::u8));
  if (!labels || document.view.display != Display{}) return document.view.display;
  return {.automatic = true, .palette = 0};
}

}  // namespace

Canvas::Content canvas_content(const Document& document, const Evaluator& evaluator,
                               const std::shared_ptr<const Picture>& picture, bool flickers_to_other) {
  const Shown image = evaluator.image(document.shown_image());
  Canvas::Content content{
      .shown = image.texture != nullptr ? image : evaluator.result(),
      .other = document.view.versus != Versus::off ? evaluator.image(document.other_image()) : Shown{},
      .gaps = evaluator.image(Evaluator::gaps_name),
      .revision = evaluator.revision(),
      .view = document.view};
  content.view.display = resolved(display_of(document, picture.get()), content.shown.desc, evaluator.figures().get());
  if (flickers_to_other) std::swap(content.shown, content.other);
  return content;
}

void Inspector::complete(const Document& document, Order& order) const {
  const Inspection& inspection = document.inspection;
  const bool inspecting = inspection.tool == Tool::inspect;
  order.other = document.view.versus != Versus::off ? document.other_image() : "";
  order.gaps = document.view.versus == Versus::difference;
  order.profile = inspection.tool == Tool::profile;
  order.measures = {.subject = document.shown_image(),
                    .statistics = inspecting || display_of(document, picture.get()).automatic,
                    .histogram = inspecting,
                    .logarithmic = inspecting && inspection.logarithmic_bins,
                    .other = inspection.compares() ? document.other_image() : "",
                    .ssim = inspection.tool == Tool::compare,
                    .every_stage = finding_ || inspection.stop_on_nan};
  if (order.measures.statistics) order.measures.region = inspection.region;
}

bool Inspector::follow_search(const Evaluator& evaluator, bool moving) {
  if (!evaluator.error().empty()) finding_ = false;
  if (!finding_ && !document_.inspection.stop_on_nan) return false;
  if (evaluator.measuring()) return true;
  const std::shared_ptr<const Measurements>& figures = evaluator.figures();
  if (!figures || !figures->measures.every_stage) return evaluator.error().empty();
  const bool fresh = std::exchange(searched_, figures) != figures;
  const bool asked = std::exchange(finding_, false);
  const std::optional<BadImage> bad = figures->first_bad_image;
  if (!bad) {
    if (asked) outlets_.tell("No stage holds NaN or infinity.");
    return false;
  }
  if (!asked && !(fresh && moving)) return false;

  Inspection inspection = document_.inspection;
  inspection.tool = Tool::inspect;
  inspection.image = bad->name;
  inspection.region.reset();
  outlets_.execute(edit::SetInspection{inspection});
  if (moving) outlets_.execute(edit::Play{false});
  outlets_.tell(finding_text(*bad));
  return true;
}

bool Inspector::report(const Evaluator& evaluator, const WantedPixels& wanted, double now, Status& status) {
  const Canvas::Content content = canvas_content(document_, evaluator, picture, false);
  const std::array images{content.shown, content.other};
  const auto desc_of = [](const Shown& image) {
    return image.texture != nullptr ? std::optional(image.desc) : std::nullopt;
  };
  status.source_colour = evaluator.source().desc.colour;
  status.shown = desc_of(images[0]);
  status.other = desc_of(images[1]);
  bool changed = std::exchange(status.figures, evaluator.figures()) != evaluator.figures();
  changed = std::exchange(status.profile, evaluator.profile()) != evaluator.profile() || changed;
  status.display = content.view.display;
  const bool flipped =
      document_.view.versus == Versus::flicker && std::fmod(now, 2 * flicker_seconds) > flicker_seconds;
  changed = std::exchange(status.flickers_to_other, flipped && status.other) != (flipped && status.other) || changed;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (auto values = readers_.at(i).update(images.at(i), evaluator.revision(), wanted)) {
      status.values.at(i) = std::move(*values);
      changed = true;
    }
    status.values.at(i).exact = evaluator.exact(i == 0 ? document_.shown_image() : document_.other_image());
  }
  return changed;
}

}  // namespace tt
