// How values become the screen's colours. None of it changes the data.
#include "app/common/measurement_text.hpp"
#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace tt::ui {
namespace {

constexpr double slider_stops = 8;
constexpr double most_stops = 100;

void channel_choice(Display& display, const ImageDesc& shown) {
  std::vector<std::string_view> names{"all"};
  for (int channel = 0; channel < shown.format.channels; ++channel) names.emplace_back(channel_name(shown, channel));
  label("channel", "One channel alone, in grey (V).");
  const int chosen = display.channel < shown.format.channels ? display.channel + 1 : 0;
  if (const int clicked = segments("channel", names, chosen); clicked >= 0) display.channel = clicked - 1;
}

void exposure_control(State& state, Display& display) {
  label("exposure", "In stops (E, Shift+E). A right click on the slider goes back to 0.");
  auto fraction = static_cast<float>(std::clamp(display.stops / slider_stops, -1.0, 1.0) + 1) / 2;
  if (slider("##exposure", fraction, ImGui::GetContentRegionAvail().x - em(3.5F)))
    display.stops = std::round((2 * fraction - 1) * slider_stops * 10) / 10 + 0.0;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) display.stops = 0;
  ImGui::SameLine(0, em(0.2F));
  if (const auto stops = number_field(state, "exposure", display.stops, -FLT_MIN))
    display.stops = std::clamp(*stops, -most_stops, most_stops);
}

/// `used` has an automatic range's figures.
void range_control(State& state, Display& display, const Display& used) {
  label("range",
        "The values that are black and white, with integers as 0..1. An automatic one follows the image, or the region "
        "(Shift+A).");
  const float width = (ImGui::GetContentRegionAvail().x - em(3.4F)) / 2;
  const auto low = number_field(state, "the range's start", used.low, width);
  ImGui::SameLine(0, em(0.2F));
  const auto high = number_field(state, "the range's end", used.high, width);
  if (low || high) {
    display.low = low.value_or(used.low);
    display.high = high.value_or(used.high);
    display.range = Display::Range::fixed;
  }
  ImGui::SameLine(0, em(0.2F));
  if (bool automatic = used.automatic(); toggle_button("auto", automatic, -FLT_MIN))
    display.range = automatic ? Display::Range::automatic : Display::Range::fixed;
}

void palette_choice(Context& ui) {
  const auto name_of = [](int palette) { return palette < 0 ? "as they are" : std::string(palette_names.at(palette)); };
  const int used = ui.shown().display.palette;
  label("colours",
        "False colour shows luma, or the one channel (M). diverging is centred on 0, and categorical is for labels.");
  if (begin_combo(name_of(used), ImGui::GetContentRegionAvail().x - em(6))) {
    for (int palette = -1; palette < std::ssize(palette_names); ++palette) {
      if (ImGui::Selectable(name_of(palette).c_str(), palette == used)) set_palette(ui, palette);
    }
    end_combo();
  }
}

void clipping_and_reset(Display& display) {
  ImGui::SameLine(0, em(0.2F));
  toggle_button("clip", display.clipping, em(2.6F));
  tooltip("Mark what the range cuts off: red above it, and blue below (K)");
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::Button("reset", {-FLT_MIN, 0})) display = {};
  tooltip("Show the source as it opened (0)");
}

}  // namespace

void display_controls(Context& ui, const ImageDesc& shown) {
  Display display = ui.document.source().display;
  channel_choice(display, shown);
  exposure_control(ui.state, display);
  range_control(ui.state, display, ui.shown().display);
  palette_choice(ui);
  clipping_and_reset(display);
  ui.set(display);
}

}  // namespace tt::ui
