// What is drawn on top of the pictures.
#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/painter.hpp"

namespace tt::ui {
namespace {

constexpr int most_line_pixels = 1024;

void numbers_in_pixels(const Painter& painter, const Projection& projection, const ImageDesc& image,
                       const PixelValues& values) {
  const Format format = image.format;
  const float font = font_in_pixels(
      format, {projection.pixel.x / painter.pixels_per_unit, projection.pixel.y / painter.pixels_per_unit});
  if (font == 0 || values.desc != image) return;
  const Region seen = projection.seen().inside(image);
  for (int i = 0; i < seen.pixels(); ++i) {
    const Pixel pixel{seen.x + i % seen.width, seen.y + i / seen.width};
    const Rgba* const stored = values.at(pixel);
    const ImVec2 middle = painter.at(projection.on_canvas(pixel.x + 0.5, pixel.y + 0.5));
    for (int channel = 0; stored != nullptr && channel < format.channels; ++channel) {
      const float value = lane_of(*stored, channel);
      const std::string words = is_float(format.sample) ? number_text(value) : stored_text(value, format.sample);
      const float width = ImGui::CalcTextSize(words.c_str()).x * font / ImGui::GetFontSize();
      const ImVec2 at{std::floor(middle.x - width / 2),
                      std::floor(middle.y + font * (static_cast<float>(channel) - 0.5F * format.channels))};
      painter.list.AddRectFilled({at.x - 2, at.y}, {at.x + width + 2, at.y + font}, Painter::plate);
      painter.list.AddText(nullptr, font, at, channel_colour(image, channel), words.c_str());
    }
  }
}

float mark_radius(const Painter& painter, const Projection& projection) {
  return static_cast<float>(std::max<double>(em(0.35F), 0.71 * projection.pixel.y / painter.pixels_per_unit));
}

/// The tools' region, line and probes.
void marks(const Painter& painter, const Projection& projection, bool of_other) {
  const Inspection& inspection = painter.all.document.inspection;
  ImDrawList& list = painter.list;
  const auto middle_of = [&](Pixel pixel) { return painter.at(projection.on_canvas(pixel.x + 0.5, pixel.y + 0.5)); };
  const float radius = mark_radius(painter, projection);
  if (const auto& region = inspection.region;
      region && (inspection.tool == Tool::inspect || painter.source().display.automatic())) {
    const ImVec2 low = painter.at(projection.on_canvas(region->x, region->y));
    const ImVec2 high = painter.at(projection.on_canvas(region->x + region->width, region->y + region->height));
    Painter::outlined([&](ImU32 tint, float thickness) { list.AddRect(low, high, tint, 0, 0, thickness); });
  }
  if (const auto& line = inspection.line; line && inspection.tool == Tool::inspect) {
    Painter::outlined([&](ImU32 tint, float thickness) {
      list.AddLine(middle_of(line->from), middle_of(line->to), tint, thickness);
      list.AddCircleFilled(middle_of(line->from), 2 + thickness, tint);
    });
  }
  for (int number = 1; const Pixel probe : inspection.probes) {
    const ImVec2 at = middle_of(probe);
    Painter::outlined([&](ImU32 tint, float thickness) { list.AddCircle(at, radius, tint, 0, thickness); });
    painter.tag(std::to_string(number++), {at.x + radius, at.y - radius - em()});
  }
  // Integers store NaN as 0, and a lone texel may fall between the screen's pixels.
  const Measurements* const measurements = painter.status.measurements.get();
  if (measurements != nullptr && measurements->statistics && measurements->statistics->first_bad && !of_other &&
      painter.status.display.marks)
    list.AddCircle(middle_of(*measurements->statistics->first_bad), radius + em(0.4F), colour::nan, 0, em(0.12F));
}

/// Where the pointer would be in a pane that is linked to the one that it is over.
void crosshair(const Painter& painter, const Projection& projection, Pixel pixel) {
  const ImVec2 exact = painter.at(projection.on_canvas(pixel.x + 0.5, pixel.y + 0.5));
  const ImVec2 middle{std::floor(exact.x), std::floor(exact.y)};
  const float inner = mark_radius(painter, projection) * 0.7F;
  Painter::outlined([&](ImU32 tint, float thickness) {
    for (const ImVec2 way : {ImVec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const auto along = [&](float length) { return ImVec2{middle.x + way.x * length, middle.y + way.y * length}; };
      painter.list.AddLine(along(inner), along(inner + em(0.5F)), tint, thickness);
    }
  });
}

void divider(const Painter& painter, const Region& right) {
  const Document& document = painter.all.document;
  const ImVec2 low = painter.low_of(right);
  const ImVec2 high = painter.high_of(right);
  const float x = std::floor(low.x);
  painter.list.AddRectFilled({x - 1, low.y}, {x + 1, high.y}, colour::text);
  if (painter.layout.view.versus == Versus::wipe)
    painter.list.AddCircleFilled({x, (low.y + high.y) / 2}, em(0.45F), colour::text);
  painter.tag(image_label(document, painter.pane, document.other_image(painter.pane)), {x - em(0.6F), low.y + em(0.5F)},
              1);
  painter.tag(image_label(document, painter.pane, document.shown_image(painter.pane)),
              {x + em(0.6F), low.y + em(0.5F)});
}

void over_picture(const Painter& painter, const ImageDesc& shown, bool pointer_elsewhere) {
  const Versus versus = painter.layout.view.versus;
  const bool flipped = versus == Versus::flicker && painter.all.status.flickers_to_other;
  for (const bool left : {true, false}) {
    const bool of_other = (left || flipped) && painter.status.other;
    const ImageDesc image = of_other ? painter.status.other.value_or(shown) : shown;
    const Projection projection = painter.layout.project(size_of(image), left);
    if (projection.clip.width == 0) continue;
    const PixelValues& values = painter.status.values.at(of_other ? 1 : 0);
    painter.list.PushClipRect(painter.low_of(projection.clip), painter.high_of(projection.clip), true);
    if (versus != Versus::difference && painter.all.live) numbers_in_pixels(painter, projection, image, values);
    if (painter.status.overlays_fit) shape_labels(painter, projection, image);
    if (painter.active()) marks(painter, projection, of_other);
    if (pointer_elsewhere && values.pointed) crosshair(painter, projection, *values.pointed);
    painter.list.PopClipRect();
    if (!left && (versus == Versus::wipe || versus == Versus::side_by_side)) divider(painter, projection.clip);
  }
}

/// With one pane, a notice has these words.
void read_error(const Painter& painter) {
  const bool fails = !painter.status.error.empty();
  const std::string& words = fails ? painter.status.error : painter.status.warning;
  if (words.empty() || painter.all.document.panes.size() < 2 || (fails && painter.active() && painter.all.live)) return;
  const ImVec2 low = painter.low_of(painter.layout.area);
  const float pad = em(0.4F);
  const float width = std::max(painter.high_of(painter.layout.area).x - low.x - 4 * pad, em(4));
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, width);
  const ImVec2 corner{low.x + pad, low.y + pad};
  painter.list.AddRectFilled(corner, {corner.x + size.x + 2 * pad, corner.y + size.y + 2 * pad},
                             fails ? colour::error : colour::field, pad);
  painter.list.AddText(nullptr, 0, {corner.x + pad, corner.y + pad}, colour::text, words.c_str(), nullptr, width);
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

float font_in_pixels(Format format, Point pixel) {
  const double letters = std::array{3, 5, 9, 9}.at(static_cast<int>(format.sample));
  const auto font = static_cast<float>(
      std::floor(std::min({double{em()}, pixel.y / (format.channels + 0.4), pixel.x / (0.48 * letters)})));
  return font < em(0.75F) || pixel.y < em(2.5F) ? 0 : font;
}

void annotate(ImDrawList& list, const Annotations& annotations, float pixels_per_unit,
              std::optional<int> hovered_pane) {
  for (const PaneLayout& layout : annotations.layouts) {
    const Pane& pane = *annotations.document.find_pane(layout.id);
    const Painter painter{list, annotations, pane, annotations.status.pane(layout.id), layout, pixels_per_unit};
    list.PushClipRect(painter.low_of(layout.area), painter.high_of(layout.area));
    if (layout.grid) {
      sheet_marks(painter, *layout.grid);
    } else if (painter.status.shown) {
      over_picture(painter, *painter.status.shown, annotations.live && hovered_pane != layout.id);
    }
    legends(painter);
    read_error(painter);
    list.PopClipRect();
    list.PushClipRect(painter.low_of(layout.caption), painter.high_of(layout.area));
    caption(painter);
    list.PopClipRect();
  }
}

}  // namespace tt::ui
