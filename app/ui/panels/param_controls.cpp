// A control for each kind of parameter.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/fields.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "kernels/expression/expression.hpp"
#include "kernels/user/program.hpp"

namespace tt::ui {
namespace {

struct Control {
  Context& ui;
  std::size_t place;
  const Stage& stage;
  const ParamInfo& param;
  const Value& value;

  void set(Value changed, int gesture = 0) const {
    ui.emit(edit::SetValue{stage.name, param.spec.key, std::move(changed), gesture});
  }

  /// For the last item: a number that is new for each drag.
  int gesture() const { return ImGui::IsItemActivated() ? ++ui.state.gesture : ui.state.gesture; }
};

/// Dragged values keep about three digits of the slider's span, or of themselves if it is logarithmic.
double tidied(double value, double span) {
  const double steps = std::pow(10, 2 - std::floor(std::log10(span)));
  return std::round(value * steps) / steps + 0.0;  // The sum turns -0 into 0.
}

void typed_entry(const Control& control, float width) {
  if (const auto typed = text_field(control.ui.state, to_text(control.value), width))
    control.ui.emit(edit::TypeValue{control.stage.name, control.param.spec.key, *typed});
}

void number_control(const Control& control) {
  const ParamSpec& spec = control.param.spec;
  const Range range = spec.slider.low < spec.slider.high ? spec.slider : spec.range;
  const auto curve = [&](double v) { return spec.logarithmic ? std::log(v) : v; };
  const double held = std::clamp(std::get<double>(control.value), range.low, range.high);
  auto fraction = static_cast<float>((curve(held) - curve(range.low)) / (curve(range.high) - curve(range.low)));

  const float entry_width = em(3.3F);
  const bool moved = slider("##slider", fraction, ImGui::GetContentRegionAvail().x - entry_width - em(0.2F));
  const int gesture = control.gesture();
  if (moved) {
    const double along = std::lerp(curve(range.low), curve(range.high), fraction);
    const double value =
        spec.logarithmic ? tidied(std::exp(along), std::exp(along)) : tidied(along, range.high - range.low);
    control.set(std::clamp(control.param.kind == ParamKind::integer ? std::round(value) : value, range.low, range.high),
                gesture);
  }
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) control.set(control.param.initial);
  ImGui::SameLine(0, em(0.2F));
  typed_entry(control, entry_width);
}

void choice_control(const Control& control) {
  const auto& chosen = std::get<std::string>(control.value);
  if (!begin_combo(chosen)) return;
  for (const std::string& choice : control.param.choices()) {
    if (ImGui::Selectable(choice.c_str(), choice == chosen)) control.set(choice);
  }
  end_combo();
}

void colour_control(const Control& control) {
  const std::vector<double>& lanes = std::get<NumberRows>(control.value)[0];
  std::array<float, 4> colour{};
  std::ranges::copy(lanes, colour.begin());
  const bool changed = ImGui::ColorEdit4("##colour", colour.data(),
                                         ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float |
                                             ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_AlphaBar);
  const int gesture = control.gesture();
  NumberRows rounded(1);
  for (const float lane : colour) rounded[0].push_back(tidied(lane, 0.1));
  if (changed) control.set(rounded, gesture);
  ImGui::SameLine(0, em(0.2F));
  typed_entry(control, -FLT_MIN);
}

/// The whole as text, which can change its shape, and a grid to drag where it is small enough.
void matrix_control(const Control& control) {
  constexpr std::size_t most_columns = 7;
  if (control.param.style != ParamStyle::vector) typed_entry(control, -FLT_MIN);
  if (control.param.style == ParamStyle::mouse || control.stage.filter->type == &typeid(Curves)) return;
  NumberRows rows = std::get<NumberRows>(control.value);
  const std::size_t columns = rows[0].size();
  if ((rows.size() * columns == 1 && control.param.style == ParamStyle::usual) || columns > most_columns ||
      rows.size() > most_columns)
    return;
  const float gap = em(0.2F);
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap;
  const Range range = control.param.spec.range;
  for (std::size_t i = 0; i < rows.size() * columns; ++i) {
    double& number = rows[i / columns][i % columns];
    if (i % columns != 0) ImGui::SameLine(0, gap);
    ImGui::PushID(static_cast<int>(i));
    ImGui::SetNextItemWidth(width);
    const bool moved =
        ImGui::DragScalar("##cell", ImGuiDataType_Double, &number, 0.005F, &range.low, &range.high, "%.3f");
    const int gesture = control.gesture();
    if (moved) control.set(rows, gesture);
    ImGui::PopID();
  }
}

void image_control(const Control& control) {
  Context& ui = control.ui;
  const auto& chosen = std::get<std::string>(control.value);
  if (!begin_combo(chosen.empty() ? "none" : image_label(ui.document, ui.pane(), chosen))) return;
  int id = 0;
  const auto offer = [&](const std::string& words, bool selected) {
    ImGui::PushID(++id);
    const bool clicked = row(words, selected);
    ImGui::PopID();
    return clicked;
  };
  if (control.param.spec.optional && offer("none", chosen.empty())) control.set(std::string());
  for (const std::string& name : ui.document.images_before(control.place)) {
    if (offer(image_label(ui.document, ui.pane(), name), name == chosen)) control.set(name);
  }
  ImGui::Separator();
  for (const Source& source : ui.document.sources) {
    if (source != ui.document.source() && offer(source.title, false)) {
      ui.emit(edit::UseSource{control.stage.name, control.param.spec.key, source.name});
    }
  }
  if (offer("A file...", false))
    ui.emit(request::AskForPath{{PathUse::Kind::open_input, control.stage.name, control.param.spec.key}});
  end_combo();
}

void file_control(const Control& control) {
  typed_entry(control, -em(1.5F));
  ImGui::SameLine(0, em(0.2F));
  if (icon_button("browse", Icon::more, "Choose a file")) {
    control.ui.emit(request::AskForPath{{PathUse::Kind::open_input, control.stage.name, control.param.spec.key}});
  }
}

std::string help_of(const ParamInfo& param) {
  if (param.style == ParamStyle::mouse)
    return "Drag over the picture to set x, y and the button. The middle button still pans.";
  if (param.of_build || (param.kind != ParamKind::real && param.kind != ParamKind::integer)) return param.spec.help;
  return fmt::format("{}\n\nThe field takes {:g} to {:g}. A right click on the slider goes back to {}.",
                     param.spec.help, param.spec.range.low, param.spec.range.high, to_text(param.initial));
}

/// A name in an expression that stands for an image has no use for its number.
bool names_image(const Context& ui, std::size_t place, const ParamInfo& param) {
  if (!ui.document.preset.stack.stages[place].filter->expression || param.kind != ParamKind::real) return false;
  return std::ranges::count(ui.document.images_before(place), param.spec.key, name_in_expression) > 0;
}

/// Each method of `threshold` has parameters of its own.
bool is_of_another_method(const Stage& stage, std::string_view key) {
  if (stage.filter->type != &typeid(Threshold) || key == "method") return false;
  return stage.values[stage.filter->index_of("method")] != Value(key == "level" ? "fixed" : "adaptive");
}

void controls_of(Context& ui, std::size_t place, bool of_build) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  const bool has_curves = stage.filter->type == &typeid(Curves);
  const std::size_t curve = has_curves ? curve_editor(ui, stage) : 0;
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    const Control control{ui, place, stage, stage.filter->params[i], stage.values[i]};
    if (control.param.of_build != of_build || (has_curves && i != curve) || names_image(ui, place, control.param) ||
        is_of_another_method(stage, control.param.spec.key))
      continue;
    ImGui::PushID(control.param.spec.key);
    of_build ? label(control.param.spec.key, help_of(control.param), 7)
             : label(control.param.spec.key, help_of(control.param));
    switch (control.param.kind) {
      case ParamKind::real:
      case ParamKind::integer:
        of_build ? typed_entry(control, -FLT_MIN) : number_control(control);
        break;  // A drag would compile at each step.
      case ParamKind::choice: choice_control(control); break;
      case ParamKind::text: typed_entry(control, -FLT_MIN); break;
      case ParamKind::matrix:
        control.param.style == ParamStyle::colour ? colour_control(control) : matrix_control(control);
        break;
      case ParamKind::image: image_control(control); break;
      case ParamKind::file: file_control(control); break;
    }
    ImGui::PopID();
  }
}

}  // namespace

void param_controls(Context& ui, std::size_t place) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  ImGui::Indent(em(0.4F));
  if (!stage.from.empty()) {
    label("from", "The image that this stage reads, in place of the stage before.");
    if (begin_combo(stage.from)) {
      from_menu(ui, place);
      end_combo();
    }
  }
  controls_of(ui, place, false);
  if (!stage.filter->file.empty()) kernel_details(ui, place);
  if (!stage.filter->question.empty() ||
      (stage.filter->program && folding_heading(stage.filter->program->plain ? "Binding and launch" : "Build", false)))
    controls_of(ui, place, true);
  ImGui::Unindent(em(0.4F));
}

void from_menu(Context& ui, std::size_t place) {
  const Stage& stage = ui.document.preset.stack.stages[place];
  if (ImGui::MenuItem("the stage before", nullptr, stage.from.empty())) ui.emit(edit::SetFrom{stage.name, ""});
  for (const std::string& name : ui.document.images_before(place)) {
    if (ImGui::MenuItem(name.c_str(), nullptr, stage.from == name)) ui.emit(edit::SetFrom{stage.name, name});
  }
}

}  // namespace tt::ui
