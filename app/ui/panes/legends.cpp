#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/painter.hpp"
#include "kernels/filters/channels/colormap.hpp"

namespace tt::ui {
namespace {

/// Lays legends out from a pane's bottom left corner upwards, for as long as they leave half of it free.
class Legends {
 public:
  explicit Legends(const Painter& painter)
      : list_(painter.list), low_(painter.low_of(painter.layout.area)), high_(painter.high_of(painter.layout.area)) {}

  /// One line: the low end, the colours and the high end. With no palette, it is grey.
  void bar(const std::string& name, int palette, bool linear, double low, double high) {
    const std::string before = name.empty() ? number_text(low, 3) : fmt::format("{}  {}", name, number_text(low, 3));
    const std::string after = number_text(high, 3);
    const float width = std::clamp(std::floor((high_.x - low_.x) / 4), em(2), em(8));
    const std::optional<ImVec2> corner = plate(width_of(before) + width + width_of(after) + 2 * pad_, 1);
    if (!corner) return;
    const float left = corner->x + width_of(before) + pad_;
    write(before, *corner);
    write(after, {left + width + pad_, corner->y});
    const auto colour_at = [&](int knot) {
      const float place = static_cast<float>(knot) / (Colormap::knots - 1);
      if (palette < 0) return to_colour(splat(linear ? linear_to_srgb(place) : place));
      return to_colour(Colormap{static_cast<Colormap::Map>(palette)}([&](int, int) { return splat(place); }, 0, 0));
    };
    const auto x_of = [&](int knot) { return left + width * static_cast<float>(knot) / (Colormap::knots - 1); };
    for (int knot = 1; knot < Colormap::knots; ++knot) {
      list_.AddRectFilledMultiColor({x_of(knot - 1), corner->y + em(0.2F)}, {x_of(knot), corner->y + font_ - em(0.15F)},
                                    colour_at(knot - 1), colour_at(knot), colour_at(knot), colour_at(knot - 1));
    }
  }

  /// A swatch for each class, in as many as two lines. The probe names those that have no room.
  void classes(const std::vector<std::string>& names) {
    const float room = high_.x - low_.x - 4 * pad_;
    std::vector<std::pair<int, ImVec2>> placed;
    ImVec2 next;
    float widest = 0;
    int left_out = 0;
    for (int label = draws_label_zero(names) ? 0 : 1; label < std::ssize(names); ++label) {
      if (names[label].empty()) continue;
      const float width = left_out == 0 ? font_ + width_of(names[label]) : INFINITY;
      if (next.y == 0 && next.x > 0 && next.x + width > room) next = {0, font_};
      if (next.x + width > room - (next.y > 0 ? em(2.5F) : 0)) {
        ++left_out;
        continue;
      }
      placed.emplace_back(label, next);
      widest = std::max(widest, next.x + width);
      next.x += width + em(0.5F);
    }
    const std::string more = left_out > 0 ? fmt::format("+{}", left_out) : "";
    const auto corner = placed.empty()
                            ? std::nullopt
                            : plate(std::max(widest, more.empty() ? 0 : next.x + width_of(more)), next.y > 0 ? 2 : 1);
    if (!corner) return;
    for (const auto& [label, offset] : placed) {
      const ImVec2 at{corner->x + offset.x, corner->y + offset.y};
      list_.AddRectFilled({at.x, at.y + em(0.17F)}, {at.x + em(0.62F), at.y + em(0.17F) + em(0.62F)},
                          to_colour(categorical_colour(place_of_class(label, names))), 2);
      write(names[label], {at.x + font_, at.y});
    }
    write(more, {corner->x + next.x, corner->y + next.y});
  }

 private:
  /// Gives the corner for what goes on it, if there is room.
  std::optional<ImVec2> plate(float width, int lines) {
    const float top = bottom_ - static_cast<float>(lines) * font_ - pad_;
    if (top < (low_.y + high_.y) / 2) return std::nullopt;
    const float left = std::floor(low_.x) + pad_;
    list_.AddRectFilled({left, top}, {left + width + 2 * pad_, bottom_}, IM_COL32(26, 26, 28, 225), pad_);
    bottom_ = top - em(0.2F);
    return ImVec2{left + pad_, top + std::floor(pad_ / 2)};
  }

  float width_of(const std::string& words) const {
    return std::ceil(ImGui::CalcTextSize(words.c_str()).x * font_ / ImGui::GetFontSize());
  }
  void write(const std::string& words, ImVec2 at) const {
    list_.AddText(nullptr, font_, at, colour::text, words.c_str());
  }

  ImDrawList& list_;
  ImVec2 low_;
  ImVec2 high_;
  float font_ = em();
  float pad_ = em(0.35F);
  float bottom_ = std::floor(high_.y) - pad_;
};

}  // namespace

std::optional<std::array<double, 2>> displayed_range(const Painter& painter, const ImageDesc& shown) {
  const Display& display = painter.status.display;
  const bool difference = painter.layout.view.versus == Versus::difference;
  const bool usual = display.low == 0 && display.high == 1 && !display.automatic();
  const bool has_no_range = display.palette == Display::categorical || (painter.layout.grid && display.tile_ranges) ||
                            (shown.holds_vectors() && display.palette < 0 && display.channel < 0 &&
                             painter.pane.view.vectors != Vectors::channels);
  if (has_no_range || (display.palette < 0 && (difference || usual))) return std::nullopt;
  if (difference) return std::array{0.0, 1 / painter.pane.view.gain};
  // Labels and a sender's range are as the array holds them.
  const double unit = (painter.source().display.range == Display::Range::usual && shown.colour.is_data()
                           ? label_unit(shown.format.sample)
                           : 1) /
                      std::exp2(display.stops);
  return std::array{display.low * unit, display.high * unit};
}

void legends(const Painter& painter) {
  if (!painter.status.shown) return;
  Legends all(painter);
  const int palette = painter.status.display.palette;
  // A bar would hide tiles, so a grey sheet has its range in the caption alone.
  if (const auto range = displayed_range(painter, *painter.status.shown);
      range && (!painter.layout.grid || palette >= 0))
    all.bar("", palette, painter.status.shown->colour.linear(), (*range)[0], (*range)[1]);
  if (painter.layout.grid || !painter.status.overlays_fit) return;
  for (const OverlayStatus& overlay : painter.status.overlays) {
    if (!overlay.image) continue;
    if (overlay.settings.role == Role::mask && overlay.names) all.classes(*overlay.names);
    if (overlay.settings.role == Role::heatmap && overlay.range)
      all.bar(overlay_name(overlay.settings), heat_palette, false, (*overlay.range)[0], (*overlay.range)[1]);
  }
}

}  // namespace tt::ui
