#include "app/ui/widgets/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/widgets/theme.hpp"

namespace tt::ui {
namespace {

struct Tick {
  double value;
  std::string label;
};

std::string tick_label(double value, int digits) {
  const bool whole = digits <= 4 && value == std::round(value);
  if (whole && std::abs(value) >= 1e3 && std::abs(value) < 1e9)
    return std::abs(value) < 1e6 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}M", value / 1e6);
  return fmt::format("{:.{}g}", value + 0.0, digits);
}

/// At most about `most`: multiples of 1, 2 or 5 times a power of ten or, on a wide logarithmic axis, powers of ten.
std::vector<Tick> ticks_of(const Axis& axis, int most) {
  const bool decades = axis.logarithmic && axis.high >= 20 * axis.low;
  const double low = decades ? std::log10(axis.low) : axis.low;
  const double high = decades ? std::log10(axis.high) : axis.high;
  const double rough = (high - low) / std::max(most, 1);
  double step = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < rough ? factor : 1;
  if (decades) step = std::ceil(rough);
  const int digits =
      std::clamp(1 + static_cast<int>(std::log10(std::max(std::abs(low), std::abs(high)) / step + 1)) + 1, 3, 9);
  std::vector<Tick> ticks;
  for (int i = 0; i <= most + 1; ++i) {
    const double value = (std::ceil(low / step - 1e-6) + i) * step;
    if (value > high + step * 1e-6) break;
    const double shown = decades ? std::pow(10, value) : value;
    ticks.push_back({shown, tick_label(shown, digits)});
  }
  return ticks;
}

}  // namespace

Axis Axis::around(std::span<const double> values, std::string title) {
  double low = INFINITY;
  double high = -INFINITY;
  for (const double value : values) {
    if (std::isfinite(value)) std::tie(low, high) = std::pair(std::min(low, value), std::max(high, value));
  }
  if (low > high) return {.title = std::move(title)};
  const double room = low < high ? 0.06 * (high - low) : std::max(0.1 * std::abs(low), 0.01);
  return {low - room, high + room, false, std::move(title)};
}

double Axis::place(double value) const {
  return logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
}

double Axis::value_at(double place) const {
  return logarithmic ? low * std::pow(high / low, place) : std::lerp(low, high, place);
}

float plot_height() {
  return std::floor(
      std::clamp(std::min(0.3F * ImGui::GetWindowHeight() - em(2), 0.4F * ImGui::GetWindowWidth()), em(4.5F), em(24)));
}

Plot::Plot(const char* id, float height, Axis across, Axis up, float room_after)
    : across_(std::move(across)), up_(std::move(up)) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x, em(6));
  const float line = ImGui::GetTextLineHeight();
  ImGui::InvisibleButton(id, {width, height + 2 * line + em(0.4F)});
  hovered_ = ImGui::IsItemHovered();

  const auto width_of = [](const std::string& words) { return ImGui::CalcTextSize(words.c_str()).x; };
  const std::vector<Tick> rows = ticks_of(up_, static_cast<int>(height / (1.2F * line)));
  float margin = em(1.8F);
  for (const Tick& tick : rows) margin = std::max(margin, width_of(tick.label));
  low_ = {std::floor(corner.x + margin + em(0.3F)), corner.y + line + em(0.3F)};
  high_ = {corner.x + width - room_after, low_.y + height};
  list_.AddText(corner, colour::dim, up_.title.c_str());
  list_.AddRectFilled(low_, high_, colour::bar);
  for (const Tick& tick : rows) {
    const float y = std::floor(at(across_.low, tick.value).y);
    list_.AddLine({low_.x, y}, {high_.x, y}, colour::field);
    list_.AddText({low_.x - em(0.3F) - width_of(tick.label), std::min(y - line / 2, high_.y - 0.7F * line)},
                  colour::dim, tick.label.c_str());
  }

  const float title_left = high_.x - width_of(across_.title);
  list_.AddText({title_left, high_.y}, colour::dim, across_.title.c_str());
  float taken = corner.x;
  for (const Tick& tick : ticks_of(across_, static_cast<int>((high_.x - low_.x) / em(2.6F)))) {
    const float x = std::floor(at(tick.value, up_.low).x);
    list_.AddLine({x, low_.y}, {x, high_.y}, colour::field);
    const float left = x - width_of(tick.label) / 2;
    if (left < taken || left + width_of(tick.label) + em(0.4F) > title_left) continue;
    list_.AddText({left, high_.y}, colour::dim, tick.label.c_str());
    taken = left + width_of(tick.label) + em(0.4F);
  }
  list_.PushClipRect({low_.x - em(0.4F), low_.y - em(0.4F)}, {high_.x + em(0.4F), high_.y + em(0.2F)}, true);
}

ImVec2 Plot::at(double x, double y) const {
  const auto along = [](float from, float to, double place) {
    return std::lerp(from, to, static_cast<float>(std::clamp(place, 0.0, 1.0)));
  };
  return {along(low_.x, high_.x, across_.place(x)), along(high_.y, low_.y, up_.place(y))};
}

std::pair<double, double> Plot::values_at(ImVec2 place) const {
  const auto share = [](float at, float from, float to) { return std::clamp((at - from) / (to - from), 0.0F, 1.0F); };
  return {across_.value_at(share(place.x, low_.x, high_.x)), up_.value_at(share(place.y, high_.y, low_.y))};
}

void Plot::curve(std::span<const double> values, ImU32 tint) const {
  const float thickness = std::max(em() / 14, 1.0F);
  const auto steps = static_cast<float>(std::max<std::size_t>(values.size(), 2) - 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) {
      list_.PathLineTo({std::lerp(low_.x, high_.x, static_cast<float>(i) / steps), at(across_.low, values[i]).y});
    } else {
      list_.PathStroke(tint, 0, thickness);
    }
  }
  list_.PathStroke(tint, 0, thickness);
}

double Plot::pointed() const {
  const float x = ImGui::GetIO().MousePos.x;
  return hovered_ && x >= low_.x ? std::min((x - low_.x) / (high_.x - low_.x), 1.0F) : -1;
}

}  // namespace tt::ui
