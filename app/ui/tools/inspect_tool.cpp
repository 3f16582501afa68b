#include <algorithm>

#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/panes/panes.hpp"
#include "app/ui/widgets/plot.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

void nan_section(Context& ui, const Statistics& statistics) {
  if (statistics.first_bad) {
    text(fmt::format("{} pixel{} not finite, from", statistics.bad_pixels, statistics.bad_pixels > 1 ? "s are" : " is"),
         colour::nan);
    tooltip("In an image of floats, NaN is marked in magenta and infinity in cyan. Integers store NaN as 0.");
    ImGui::SameLine();
    pixel_link(ui, *statistics.first_bad);
  }
  if (ImGui::Button("Find the first NaN")) ui.emit(request::FindNan{});
  tooltip("Shows the first stage that holds NaN or infinity (N)");
  if (!has_timeline(ui)) return;
  ImGui::SameLine();
  if (bool stops = ui.document.inspection.stop_on_nan; toggle_button("Pause on NaN", stops))
    ui.set(&Inspection::stop_on_nan, stops);
}

/// Alpha is left out unless it is shown alone, as its one tall bin would flatten the others.
void histogram_section(Context& ui, const Histogram& histogram, const ImageDesc& image) {
  const int alone = ui.shown().display.channel;
  const int colours = static_cast<int>(histogram.channels.size()) - (image.alpha != Alpha::none ? 1 : 0);
  std::vector<int> channels;
  double most = 1;
  for (int channel = 0; channel < std::ssize(histogram.channels); ++channel) {
    if (alone >= 0 ? channel != alone : channel >= colours) continue;
    channels.push_back(channel);
    most = std::max<double>(most, std::ranges::max(histogram.channels[channel]));
  }

  const ImVec2 top = ImGui::GetCursorPos();
  const float button = em(5);
  ImGui::SetCursorPosX(top.x + ImGui::GetContentRegionAvail().x - 2 * button - em(0.2F));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  toggle_button("log pixels", ui.state.logarithmic_counts, button);
  ImGui::SameLine(0, em(0.2F));
  if (bool bins = ui.document.inspection.logarithmic_bins; toggle_button("log values", bins, button))
    ui.set(&Inspection::logarithmic_bins, bins);
  ImGui::PopStyleVar();
  ImGui::SetCursorPos(top);

  const Bins& bins = histogram.bins;
  const bool logarithmic = ui.state.logarithmic_counts;
  const Plot plot("histogram", plot_height(), {bins.low, bins.high, bins.logarithmic, "value"},
                  {logarithmic ? 0.5 : 0, logarithmic ? std::max(2 * most, 20.0) : 1.05 * most, logarithmic, "pixels"});
  for (const int channel : channels) {
    const auto& counts = histogram.channels[channel];
    plot.curve(std::vector<double>(counts.begin(), counts.end()), channel_colour(image, channel));
  }
  if (plot.pointed() < 0) return;
  const int bin = std::min(static_cast<int>(plot.pointed() * Bins::count), Bins::count - 1);
  std::string words = fmt::format("{} to {}", number_text(bins.value_at(1.0 * bin / Bins::count)),
                                  number_text(bins.value_at((bin + 1.0) / Bins::count)));
  for (const int channel : channels)
    words += fmt::format("\n{}  {}", channel_name(image, channel), histogram.channels[channel].at(bin));
  tooltip(words);
}

void statistics_table(Context& ui, const Statistics& statistics, const ImageDesc& image) {
  using Channel = Statistics::Channel;
  const auto count = static_cast<int>(statistics.channels.size());
  if (!ImGui::BeginTable("statistics", count + 1, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(3.4F));
  ImGui::TableNextColumn();
  for (int channel = 0; channel < count; ++channel)
    right_cell(channel_name(image, channel), channel_colour(image, channel));
  const auto line = [&](const char* name, auto member) {
    ImGui::TableNextColumn();
    text(name, colour::dim);
    for (const Channel& channel : statistics.channels) {
      const std::string exact = fmt::format("{:.9g}", static_cast<double>(channel.*member));
      int digits = std::is_integral_v<std::remove_cvref_t<decltype(channel.*member)>> ? 9 : 5;
      const auto rounded = [&] {
        return std::isnan(1.0 * (channel.*member)) ? "-" : number_text(1.0 * (channel.*member), digits);
      };
      while (digits > 1 && ImGui::CalcTextSize(rounded().c_str()).x >
                               (ImGui::GetWindowWidth() - em(4.5F)) / static_cast<float>(count) - em(0.4F))
        --digits;
      right_cell(rounded());
      tooltip(fmt::format("{}\nClick to copy it.", exact));
      if (ImGui::IsItemClicked()) copy(ui, exact);
    }
  };
  line("minimum", &Channel::least);
  line("maximum", &Channel::most);
  line("mean", &Channel::mean);
  line("deviation", &Channel::deviation);
  if (statistics.bad_pixels > 0) {
    line("NaN", &Channel::nans);
    line("infinite", &Channel::infinities);
  }
  ImGui::EndTable();
}

/// A heading with a cross. Returns whether that was clicked.
bool closable_heading(const std::string& words) {
  ImGui::PushID(words.c_str());
  heading(elided(words, ImGui::GetContentRegionAvail().x - em(1.6F)));
  align_right(em(1.15F));
  const bool closed = icon_button("close", Icon::close, "Remove");
  ImGui::PopID();
  return closed;
}

void probes_section(Context& ui) {
  for (int number = 1; const Pixel probe : ui.document.inspection.probes) {
    ImGui::PushID(number);
    text(std::to_string(number++), colour::dim);
    ImGui::SameLine(em(1.2F));
    pixel_link(ui, probe);
    ImGui::SameLine();
    const std::string value = probe_text(ui.shown(), probe);
    ImGui::BeginGroup();
    wrapped_text(value, ImGui::GetContentRegionAvail().x - em(1.5F));
    ImGui::EndGroup();
    tooltip("Click to copy it.");
    if (ImGui::IsItemClicked()) copy(ui, value);
    align_right(em(1.15F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    if (icon_button("remove", Icon::close, "Remove")) {
      Inspection inspection = ui.document.inspection;
      inspection.toggle_probe(probe);
      ui.emit(edit::SetInspection{inspection});
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
  }
}

void line_section(Context& ui, const Line& line) {
  if (closable_heading(fmt::format("Line from {} to {}", to_text(line.from), to_text(line.to))))
    ui.set(&Inspection::line, std::nullopt);
  const PixelValues& values = ui.shown().values[0];
  const std::vector<Pixel> pixels = pixels_along(line);
  const int alone = ui.shown().display.channel;
  const int first = std::max(alone, 0);
  const int end = alone >= 0 ? alone + 1 : values.desc.format.channels - (values.desc.alpha == Alpha::opaque ? 1 : 0);
  std::vector<double> curves;
  for (int channel = first; channel < end; ++channel) {
    for (const Pixel pixel : pixels)
      curves.push_back(values.at(pixel) != nullptr ? lane_of(*values.at(pixel), channel) : NAN);
  }
  const double length = std::max(std::hypot(line.to.x - line.from.x, line.to.y - line.from.y), 1.0);
  const Plot plot("line", plot_height(), {0, length, false, "pixels"}, Axis::around(curves, "value"));
  for (int channel = first; channel < end; ++channel)
    plot.curve(std::span(curves).subspan((channel - first) * pixels.size(), pixels.size()),
               channel_colour(values.desc, channel));
  if (plot.pointed() < 0) return;
  const Pixel pixel = pixels.at(std::lround(plot.pointed() * static_cast<double>(pixels.size() - 1)));
  tooltip(fmt::format("{}  {}", to_text(pixel), value_text(values, pixel)));
}

}  // namespace

void inspect_tool(Context& ui) {
  const Inspection& inspection = ui.document.inspection;
  shown_image_combo(ui);
  const std::optional<ImageDesc>& shown = ui.shown().shown;
  if (!shown) return;
  display_controls(ui, *shown);
  ImGui::Separator();
  if (const Measurements* const measurements = ui.shown().measurements.get()) {
    if (measurements->statistics) nan_section(ui, *measurements->statistics);
    if (const auto& region = inspection.region;
        region && closable_heading(fmt::format("{}x{} from {}{}", region->width, region->height,
                                               to_text(Pixel{region->x, region->y}),
                                               measurements->statistics ? "" : ", outside the image")))
      ui.set(&Inspection::region, std::nullopt);
    if (measurements->histogram) histogram_section(ui, *measurements->histogram, measurements->subject);
    if (measurements->statistics) statistics_table(ui, *measurements->statistics, measurements->subject);
  }
  ImGui::Separator();
  probes_section(ui);
  if (inspection.line) line_section(ui, *inspection.line);
  wrapped_text(
      "These measurements are of values before rounding, with integers as 0..1. In the picture, Shift+drag marks a "
      "region, "
      "Ctrl+drag draws a line and Ctrl+click pins a probe.",
      ImGui::GetContentRegionAvail().x, colour::dim);
  if (std::exchange(ui.state.scroll_to_marks, false)) ImGui::SetScrollHereY(1);
}

}  // namespace tt::ui
