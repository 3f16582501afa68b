// Edits the pixel layout of a raw dump.
#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "media/raw_repair.hpp"

namespace tt::ui {
namespace {

constexpr float label_ems = 3.1F;

/// A field between buttons that go down and up by `step`.
template <class Count>
void count_control(State& state, const char* name, std::string_view help, Count& count, long long shown,
                   long long step) {
  ImGui::PushID(name);
  label(name, help, label_ems);
  auto wanted = number_field(state, name, static_cast<double>(shown), ImGui::GetContentRegionAvail().x - em(2.3F));
  ImGui::PushButtonRepeat(true);
  for (const int way : {-1, 1}) {
    ImGui::SameLine(0, 0);
    if (icon_button(way < 0 ? "less" : "more", way < 0 ? Icon::minus : Icon::plus, "")) wanted = shown + way * step;
  }
  ImGui::PopButtonRepeat();
  if (wanted) count = static_cast<Count>(std::clamp(*wanted, 0.0, sizeof(Count) > 4 ? 1e13 : 1e9));
  ImGui::PopID();
}

template <class Choice>
void choice_control(const char* name, std::span<const std::string_view> names, Choice& choice) {
  ImGui::PushID(name);
  label(name, "", label_ems);
  if (begin_combo(std::string(names[static_cast<int>(choice)]))) {
    for (int i = 0; i < std::ssize(names); ++i) {
      if (ImGui::Selectable(std::string(names[i]).c_str(), i == static_cast<int>(choice)))
        choice = static_cast<Choice>(i);
    }
    end_combo();
  }
  ImGui::PopID();
}

void pitch_suggestions(RawLayout& layout, const Dump& dump) {
  if (dump.pitches.empty()) return;
  label("likely", "Pitches at which each row of the file resembles the next.", label_ems);
  const float left = ImGui::GetCursorPosX();
  for (const long long pitch : dump.pitches) {
    ImGui::SetCursorPosX(left);
    bool taken = pitch == (layout.pitch != 0 ? layout.pitch : layout.least_pitch());
    if (toggle_button(std::to_string(pitch).c_str(), taken, -FLT_MIN)) layout.pitch = pitch;
  }
}

/// Grey bytes, with the likeliest pitch or else about square.
RawLayout first_guess(const Dump& dump) {
  const long long pitch = dump.pitches.empty() ? std::llround(std::sqrt(dump.bytes)) : dump.pitches[0];
  const RawLayout guess{.size = {max_side, max_side}, .pitch = pitch};
  return fitted({.size = {1, 1}}, guess, dump.bytes);
}

void set_layout(Context& ui, const auto& make) try {
  ui.emit(edit::SetReadOption{"raw", make().text()});
} catch (const Error& error) {
  ui.state.notify(error.what(), true);
}

}  // namespace

void layout_controls(Context& ui, const Dump& dump) {
  const std::optional<RawLayout>& raw = ui.document.source().reading.raw;
  ImGui::Spacing();
  if (!raw) {
    if (ImGui::Button(dump.sent ? "Edit pixel layout" : "Read as a raw dump", {-FLT_MIN, 0}))
      set_layout(ui, [&] { return dump.sent ? *dump.sent : first_guess(dump); });
    return;
  }
  heading(fmt::format("Layout of {} bytes", dump.bytes));
  RawLayout layout = *raw;
  const long long sample = size_of(layout.sample);
  count_control(ui.state, "width", "In pixels.", layout.size.width, layout.size.width, 1);
  count_control(ui.state, "height", "In rows.", layout.size.height, layout.size.height, 1);
  count_control(ui.state, "pitch", "Bytes from one row to the next. With 0, it follows the width.", layout.pitch,
                layout.pitch != 0 ? layout.pitch : layout.least_pitch(), sample);
  pitch_suggestions(layout, dump);
  count_control(ui.state, "offset", "Bytes before the first pixel.", layout.offset, layout.offset, 1);
  choice_control("order", RawLayout::order_names, layout.order);
  if (!raw->is_yuv()) {
    choice_control("type", sample_names, layout.sample);
    constexpr std::array<std::string_view, 2> ways{"packed", "planar"};
    if (const int clicked = segments("planar", ways, layout.planar ? 1 : 0); clicked >= 0) layout.planar = clicked == 1;
  }
  const bool too_small = layout.offset + layout.frame_size() > dump.bytes && layout == *raw;
  if (layout != *raw || (too_small && ImGui::Button("Fit it into the file", {-FLT_MIN, 0})))
    set_layout(ui, [&] { return fitted(*raw, layout, dump.bytes); });

  if (ui.document.source().kind == SourceSpec::Kind::received && ImGui::Button("As it was sent", {-FLT_MIN, 0}))
    ui.emit(edit::SetReadOption{"raw", ""});

  label("copy", "", label_ems);
  constexpr std::array<std::string_view, 2> forms{"--raw", "CUDA"};
  if (const int clicked = segments("copy", forms, -1); clicked >= 0)
    copy(ui, clicked == 0 ? fmt::format("--raw {}", raw->text()) : cuda_description(*raw));
}

}  // namespace tt::ui
