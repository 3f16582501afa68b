// What is drawn on top of the picture.
#include <algorithm>

#include "app/figure_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes.hpp"
#include "app/ui/widgets.hpp"

namespace tt::ui {
namespace {

constexpr ImU32 plate = IM_COL32(0, 0, 0, 200);
constexpr int most_line_pixels = 1024;

/// Words on a dark plate. `pivot` is the share of its width that lies to the left of `at`.
void tag(const std::string& words, ImVec2 at, float pivot = 0) {
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  const float pad = em(0.3F);
  const float x = std::floor(at.x - pivot * (size.x + 2 * pad));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({x, at.y}, {x + size.x + 2 * pad, at.y + size.y + pad}, colour::bar, pad);
  list.AddText({x + pad, std::floor(at.y + pad / 2)}, colour::text, words.c_str());
}

/// Calls `draw(tint, thickness)` twice, for a line that shows on any picture.
void outlined(const auto& draw) {
  const float thickness = std::max(em(0.06F), 1.0F);
  draw(plate, 3 * thickness);
  draw(colour::text, thickness);
}

void numbers_in_pixels(Context& ui, const Pane& pane) {
  const Format format = pane.image.format;
  const double letters = std::array{3, 5, 9, 9}.at(static_cast<int>(format.sample));
  const auto font = static_cast<float>(
      std::floor(std::min({double{em()}, pane.pixel.y / (format.channels + 0.4), pane.pixel.x / (0.48 * letters)})));
  if (font < em(0.75F) || pane.pixel.y < em(2.5F)) return;

  const PixelValues& values = ui.status.values.at(pane.of_other ? 1 : 0);
  const Region seen = Region::between(pane.pixel_at(pane.low), pane.pixel_at(pane.high)).inside(pane.image);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int i = 0; i < seen.pixels(); ++i) {
    const Pixel pixel{seen.x + i % seen.width, seen.y + i / seen.width};
    ui.state.wanted.all.push_back(pixel);
    const Rgba* const stored = values.desc == pane.image ? values.at(pixel) : nullptr;
    const ImVec2 middle = pane.on_screen(pixel.x + 0.5, pixel.y + 0.5);
    for (int channel = 0; stored != nullptr && channel < format.channels; ++channel) {
      const float value = lane_of(*stored, channel);
      const std::string words = is_float(format.sample) ? number_text(value) : stored_text(value, format.sample);
      const float width = ImGui::CalcTextSize(words.c_str()).x * font / ImGui::GetFontSize();
      const ImVec2 at{std::floor(middle.x - width / 2),
                      std::floor(middle.y + font * (static_cast<float>(channel) - 0.5F * format.channels))};
      list.AddRectFilled({at.x - 2, at.y}, {at.x + width + 2, at.y + font}, plate);
      list.AddText(nullptr, font, at, channel_colour(pane.image, channel), words.c_str());
    }
  }
}

void marks(const Context& ui, const Pane& pane) {
  const Inspection& inspection = ui.document.inspection;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto middle_of = [&](Pixel pixel) { return pane.on_screen(pixel.x + 0.5, pixel.y + 0.5); };
  const auto radius = static_cast<float>(std::max<double>(em(0.35F), 0.71 * pane.pixel.y));
  if (const auto& region = inspection.region;
      region && (inspection.tool == Tool::inspect || ui.status.display.automatic)) {
    const ImVec2 low = pane.on_screen(region->x, region->y);
    const ImVec2 high = pane.on_screen(region->x + region->width, region->y + region->height);
    outlined([&](ImU32 tint, float thickness) { list.AddRect(low, high, tint, 0, 0, thickness); });
  }
  if (const auto& line = inspection.line; line && inspection.tool == Tool::inspect) {
    outlined([&](ImU32 tint, float thickness) {
      list.AddLine(middle_of(line->from), middle_of(line->to), tint, thickness);
      list.AddCircleFilled(middle_of(line->from), 2 + thickness, tint);
    });
  }
  for (int number = 1; const Pixel probe : inspection.probes) {
    const ImVec2 at = middle_of(probe);
    outlined([&](ImU32 tint, float thickness) { list.AddCircle(at, radius, tint, 0, thickness); });
    tag(std::to_string(number++), {at.x + radius, at.y - radius - em()});
  }
  // Integers store NaN as 0, and a lone texel may fall between the screen's pixels.
  const Measurements* const figures = ui.status.figures.get();
  if (figures != nullptr && figures->statistics && figures->statistics->first_bad && !pane.of_other &&
      ui.status.display.marks)
    list.AddCircle(middle_of(*figures->statistics->first_bad), radius + em(0.4F), colour::nan, 0, em(0.12F));
}

/// All that makes the picture differ from the plain result.
std::string caption(const Context& ui, const ImageDesc& shown) {
  const Document& document = ui.document;
  const Versus versus = document.view.versus;
  const Display& display = ui.status.display;
  const std::string name = image_label(document, document.shown_image());
  const std::string other = image_label(document, document.other_image());
  std::vector<std::string> parts;
  if (versus == Versus::difference) {
    const bool fits = !ui.status.other || ui.status.other->same_size(shown);
    parts.push_back(fits ? fmt::format("|{} - {}| x {:.3g}", name, other, document.view.gain)
                         : fmt::format("{} alone, as {} has another size", name, other));
  } else if (versus == Versus::flicker || (versus == Versus::off && !document.shown_image().empty())) {
    parts.push_back(ui.status.flickers_to_other ? other : name);
  }
  if (display.channel >= 0) parts.push_back(fmt::format("{} alone", channel_name(shown, display.channel)));
  if (display.stops != 0) parts.push_back(fmt::format("{:+.3g} stops", display.stops));
  return fmt::format("{}", fmt::join(parts, ",  "));
}

void legend(const Context& ui, ImVec2 bottom_left) {
  const Display& display = ui.status.display;
  const bool difference = ui.document.view.versus == Versus::difference;
  if (display.palette < 0 && (difference || (display.low == 0 && display.high == 1 && !display.automatic))) return;
  const double low = difference ? 0 : display.low / std::exp2(display.stops);
  const double high = difference ? 1 / ui.document.view.gain : display.high / std::exp2(display.stops);
  const float pad = em(0.4F);
  const float width = em(12);
  const ImVec2 corner{bottom_left.x + pad, bottom_left.y - pad - em(1.8F)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({bottom_left.x, corner.y - pad}, {corner.x + width + pad, bottom_left.y}, colour::bar, pad);

  const Colormap palette = display.palette >= 0 ? palette_of(display) : Colormap{};
  const auto colour_at = [&](int knot) {
    const float place = static_cast<float>(knot) / (Colormap::knots - 1);
    const float grey = ui.status.shown && ui.status.shown->colour.linear() ? linear_to_srgb(place) : place;
    const Rgba c = display.palette >= 0 ? palette([&](int, int) { return splat(place); }, 0, 0) : splat(grey);
    return ImU32{ImColor(c.r, c.g, c.b)};
  };
  const auto x_of = [&](int knot) { return corner.x + width * static_cast<float>(knot) / (Colormap::knots - 1); };
  for (int knot = 1; knot < Colormap::knots; ++knot) {
    list.AddRectFilledMultiColor({x_of(knot - 1), corner.y}, {x_of(knot), corner.y + em(0.7F)}, colour_at(knot - 1),
                                 colour_at(knot), colour_at(knot), colour_at(knot - 1));
  }
  for (const float place : {0.0F, 0.5F, 1.0F}) {
    const std::string words = number_text(std::lerp(low, high, place), 3);
    const float x = corner.x + place * (width - ImGui::CalcTextSize(words.c_str()).x);
    list.AddText({std::floor(x), corner.y + em(0.85F)}, colour::text, words.c_str());
  }
}

void divider(const Context& ui, const Pane& right) {
  const float x = std::floor(right.low.x);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({x - 1, right.low.y}, {x + 1, right.high.y}, colour::text);
  if (ui.document.view.versus == Versus::wipe) list.AddCircleFilled({x, right.middle.y}, em(0.45F), colour::text);
  tag(image_label(ui.document, ui.document.other_image()), {x - em(0.6F), right.low.y + em(0.5F)}, 1);
  tag(image_label(ui.document, ui.document.shown_image()), {x + em(0.6F), right.low.y + em(0.5F)});
}

}  // namespace

std::vector<Pixel> pixels_along(const Line& line) {
  const int steps =
      std::min(std::max(std::abs(line.to.x - line.from.x), std::abs(line.to.y - line.from.y)), most_line_pixels - 1);
  std::vector<Pixel> pixels(steps + 1);
  for (int step = 0; step <= steps; ++step) {
    const auto along = [&](int from, int to) {
      return static_cast<int>(std::lround(std::lerp(from, to, 1.0 * step / std::max(steps, 1))));
    };
    pixels[step] = {along(line.from.x, line.to.x), along(line.from.y, line.to.y)};
  }
  return pixels;
}

void overlays(Context& ui, std::span<const Pane> panes) {
  const Inspection& inspection = ui.document.inspection;
  const Versus versus = ui.document.view.versus;
  std::vector<Pixel>& wanted = ui.state.wanted.all;
  wanted.insert(wanted.end(), inspection.probes.begin(), inspection.probes.end());
  if (inspection.line && inspection.tool == Tool::inspect)
    std::ranges::copy(pixels_along(*inspection.line), std::back_inserter(wanted));

  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Pane& pane : panes) {
    list.PushClipRect(pane.low, pane.high, true);
    if (versus != Versus::difference) numbers_in_pixels(ui, pane);
    marks(ui, pane);
    list.PopClipRect();
  }
  if (versus == Versus::wipe || versus == Versus::side_by_side) divider(ui, panes.front());
  const Pane& left = panes.back();
  if (const std::string words = caption(ui, panes.front().image); !words.empty())
    tag(words, {left.low.x + em(0.5F), left.low.y + em(0.5F)});
  legend(ui, {left.low.x + em(0.5F), left.high.y - em(0.5F)});
}

}  // namespace tt::ui
