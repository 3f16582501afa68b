// What a pane shows, in words.
#include <fmt/ranges.h>

#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/painter.hpp"

namespace tt::ui {
namespace {

/// Which of the source's images it is, unless that is the plain result.
std::string image_words(const Painter& painter) {
  const Document& document = painter.all.document;
  const PaneStatus& status = painter.status;
  const std::string shown = document.shown_image(painter.pane);
  const std::string name = image_label(document, painter.pane, shown);
  const std::string other = image_label(document, painter.pane, document.other_image(painter.pane));
  const Versus versus = painter.layout.view.versus;
  if (versus == Versus::difference) {
    const bool fits = !status.other || !status.shown || status.other->same_size(*status.shown);
    return fits ? fmt::format("|{} - {}| x {:.3g}", name, other, painter.pane.view.gain)
                : fmt::format("{} alone, as {} has another size", name, other);
  }
  if (versus == Versus::flicker) return painter.all.status.flickers_to_other ? other : name;
  const bool among_stages = painter.layout.caption.height > 0 && document.filters(painter.pane) && !status.sheet;
  return versus == Versus::off && (!shown.empty() || among_stages) ? name : "";
}

std::string sheet_words(const Painter& painter, const SheetLayout& sheet) {
  std::string words =
      sheet.count == painter.status.entries
          ? fmt::format("{} tiles", sheet.count)
          : fmt::format("tiles {} to {} of {}", sheet.first, sheet.first + sheet.count - 1, painter.status.entries);
  if (sheet.step > 1) words += fmt::format(" at 1/{}", sheet.step);
  if (painter.status.display.tile_ranges) words += ", each on its own range";
  if (const auto range = displayed_range(painter, sheet.entry))
    words += fmt::format(", from {} to {}", number_text((*range)[0], 3), number_text((*range)[1], 3));
  return painter.all.document.filters(painter.pane) ? words + ", not filtered" : words;
}

/// All that makes the picture differ from the plain result.
std::string details(const Painter& painter) {
  const PaneStatus& status = painter.status;
  if (!status.shown) return {};
  std::vector parts{status.sheet ? sheet_words(painter, *status.sheet) : image_words(painter)};
  if (!status.sheet && status.entries > 0 && painter.layout.caption.height > 0)
    parts.push_back(entry_name(status, static_cast<int>(std::min<long long>(painter.source().reading.index, INT_MAX))));
  if (status.display.channel >= 0)
    parts.push_back(fmt::format("{} alone", channel_name(*status.shown, status.display.channel)));
  if (status.display.stops != 0) parts.push_back(fmt::format("{:+.3g} stops", status.display.stops));
  if (!status.overlays_fit && std::ranges::any_of(painter.source().overlays, &Overlay::visible))
    parts.emplace_back("no overlays, as the stack moves pixels");
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ",  "));
}

std::string stamp_words(const Inbox::Stamp& stamp) {
  return stamp.step ? fmt::format("step {}{}", *stamp.step, stamp.earlier_run ? " of an earlier run" : "") : "no step";
}

/// Names whatever on this pane is not of the timeline's step.
std::string other_steps(const Painter& painter) {
  const std::optional<long long> step = painter.all.status.timeline.value_or(Inbox::TimelinePosition{}).step;
  const auto differs = [&](const Inbox::Stamp& stamp) {
    return stamp.step && (stamp.step != step || stamp.earlier_run);
  };
  std::vector<std::string> parts;
  if (differs(painter.status.stamp)) parts.push_back(stamp_words(painter.status.stamp));
  for (const OverlayStatus& overlay : painter.status.overlays) {
    if (overlay.stamp.step && overlay.stamp != painter.status.stamp &&
        (differs(overlay.stamp) || differs(painter.status.stamp)))
      parts.push_back(fmt::format("{}: {}", overlay_name(overlay.settings), stamp_words(overlay.stamp)));
  }
  return fmt::format("{}", fmt::join(parts, ",  "));
}

/// The value under the pointer or, without one, the step.
std::string right_words(const Painter& painter) {
  if (std::string pointed = painter.all.live ? pointed_text(painter.status) : ""; !pointed.empty()) return pointed;
  const bool has_steps = painter.all.status.timeline && painter.all.status.timeline->step;
  return has_steps && painter.source().kind == SourceSpec::Kind::received && painter.status.shown
             ? stamp_words(painter.status.stamp)
             : "";
}

void strip(const Painter& painter) {
  const ImVec2 low = painter.low_of(painter.layout.caption);
  const ImVec2 high = painter.high_of(painter.layout.caption);
  const bool lit = painter.active() && painter.all.live;
  painter.list.AddRectFilled(low, high, lit ? colour::field : colour::panel);
  if (lit) painter.list.AddRectFilled(low, {low.x + em(0.15F), high.y}, colour::accent);

  const float y = std::floor((low.y + high.y - em()) / 2);
  float left = std::floor(low.x) + em(0.5F);
  const float room = high.x - left - em(0.4F);
  const std::string& title = painter.source().title;
  const float least_title = std::min(ImGui::CalcTextSize(title.c_str()).x, room / 3);
  const std::string right = elided(right_words(painter), room - least_title - em(0.7F));
  const float right_edge = std::floor(high.x - em(0.4F) - ImGui::CalcTextSize(right.c_str()).x);
  painter.list.AddText({right_edge, y},
                       painter.status.values[0].pointed && painter.all.live ? colour::text : colour::dim,
                       right.c_str());
  for (const auto& [words, tint] : {std::pair{title, colour::text},
                                    {details(painter), colour::dim},
                                    {painter.pane.linked || !painter.all.live ? "" : "not linked", colour::dim}}) {
    if (words.empty() || right_edge - left < em(2.5F)) continue;
    const std::string fitting = elided(words, right_edge - left - em(0.6F));
    painter.list.AddText({left, y}, tint, fitting.c_str());
    left += ImGui::CalcTextSize(fitting.c_str()).x + em(0.6F);
  }
}

}  // namespace

void caption(const Painter& painter) {
  const ImVec2 low = painter.low_of(painter.layout.area);
  ImVec2 corner{low.x + em(0.5F), low.y + em(0.5F)};
  if (painter.layout.caption.height > 0) {
    strip(painter);
  } else if (const std::string words = details(painter); !words.empty()) {
    corner.y += painter.tag(words, corner).y + em(0.25F);
  }
  if (const std::string words = other_steps(painter); !words.empty()) painter.tag(words, corner, 0, colour::warning);
}

}  // namespace tt::ui
