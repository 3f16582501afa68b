#include "engine/export/plan_code.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "engine/export/spelling.hpp"

namespace tt {
namespace {

std::string packing_of(Number number, bool planar) {
  return fmt::format("{{.sample_bytes = {}, .planar = {}}}", size_of(number), planar);
}

/// The `Setting` of a parameter that is neither real nor an image.
std::string fixed_setting(const ParamInfo& param, const Value& value) {
  if (param.kind == ParamKind::integer) return to_text(value);
  std::vector<std::string> numbers;
  if (const auto* const rows = std::get_if<NumberRows>(&value)) {
    for (const std::vector<double>& row : *rows) numbers.push_back(fmt::format("{}", fmt::join(row, ", ")));
    return fmt::format("Setting({}, {}, /* by rows */ {})", rows->size(), rows->at(0).size(), fmt::join(numbers, ", "));
  }
  const auto& text = std::get<std::string>(value);
  if (param.kind == ParamKind::text)
    return fmt::format("Setting({})", fmt::join(std::vector<int>(text.begin(), text.end()), ", "));
  const std::vector<std::string> choices = param.choices();
  return fmt::format("{} /* {} */", std::ranges::find(choices, text) - choices.begin(), text);
}

}  // namespace

PlanCode::PlanCode(const Stack& stack, std::span<const ExportedImage> images, const Routes& routes,
                   SupportCode& support)
    : expansion(expand(stack, routes.inputs, -1)), stack_(stack), images_(images), routes_(routes), support_(support) {
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].table.owner) {
      add_table(images[i].table, i);
      continue;
    }
    body += fmt::format("  plan.input(images.{}, {}, {});  // {}\n", member_for_image(images, i),
                        format_arguments(routes.inputs[i].desc), packing_of(images[i].number, images[i].planar), i);
  }
  const PassList& list = expansion.list;
  for (const Pass& pass : list.passes) {
    const auto call = std::ranges::find_if(
        list.calls, [&](const PassList::FilterCall& one) { return one.first <= pass.output && pass.output < one.end; });
    // Colour encodings are worked out by code that is not exported, and depend on no size.
    if (call == list.calls.end() || pass.as<ConvertColor>() != nullptr || pass.as<Lut>() != nullptr) {
      add_fixed(pass);
    } else if (pass.output == call->first) {
      add_stage(pass.stage, *call);
    }
  }
  const ImageDesc result = routes.tuned.result;
  body += fmt::format("  plan.derive({0}, {0}, {1});  // {2}\n  plan.bind(images.result, {3});\n", expansion.last_image,
                      format_arguments(result), list.images.size(),
                      packing_of(as_number(result.format.sample), images[0].planar));
}

void PlanCode::add_table(const Frame& table, std::size_t image) {
  constexpr std::size_t words_in_a_line = 8;
  const ImageView view = table.view();
  tables += fmt::format("alignas(16) __device__ const unsigned table_{}[] = {{\n", image);
  for (int y = 0; y < view.desc.height; ++y) {
    const std::span row(view.row<const std::uint32_t>(y), view.desc.row_size() / sizeof(std::uint32_t));
    for (std::size_t first = 0; first < row.size(); first += words_in_a_line)
      tables += fmt::format("    {:#x},\n",
                            fmt::join(row.subspan(first, std::min(words_in_a_line, row.size() - first)), ", "));
  }
  tables += "};\n\n";
  body += fmt::format("  plan.table(table_{0}, {{{1}, {2}, {3}}});  // {0}\n", image, view.desc.width, view.desc.height,
                      format_arguments(view.desc));
}

void PlanCode::add_fixed(const Pass& pass) {
  const Operation& part = pass.only_part();
  support_.include_filter(part.type_name());
  std::vector<std::uint32_t> words(divide_up(static_cast<int>(part.bytes().size()), 4));
  std::memcpy(words.data(), part.bytes().data(), part.bytes().size());
  const std::string value =
      pass.operation ? fmt::format("\n      from_words<{}>({{{:#x}}})", part.type_name(), fmt::join(words, ", "))
                     : fmt::format(" {}{{}}", part.type_name());
  if (pass.as<Formula>() != nullptr) {  // It is prepared again, as it may read the image's size.
    body += fmt::format("  plan.add({}, {});  // {}\n", value, pass.inputs[0], pass.output);
    return;
  }
  body += fmt::format("  plan.derive({0}, {0}, {1},{2});  // {3}\n", pass.inputs[0],
                      format_arguments(expansion.list.desc(pass.output)), value, pass.output);
}

void PlanCode::add_stage(std::size_t place, const PassList::FilterCall& call) {
  const Stage& stage = stack_.stages.at(place);
  const std::string type = name_of(*stage.filter->type);
  support_.include_filter(type);
  std::string settings;
  for (std::size_t i = 0, slot = 0; i < stage.values.size(); ++i) {
    const ParamInfo& param = stage.filter->params[i];
    if (param.kind == ParamKind::real) {
      settings += fmt::format(",\n      parameters.{}", add_parameter(place, i));
    } else if (param.gives_image()) {
      const int image = call.inputs.at(slot++);
      settings += fmt::format(",\n      /* {} */ {}", param.spec.key, to_text(stage.values[i]).empty() ? -1 : image);
    } else {
      settings += fmt::format(",\n      /* {} */ {}", param.spec.key, fixed_setting(param, stage.values[i]));
    }
  }
  body += fmt::format("  plan.stage<{}>({}, {}{});\n", type, call.image, call.end - 1, settings);
}

std::string PlanCode::add_parameter(std::size_t place, std::size_t index) {
  const Stage& stage = stack_.stages[place];
  const ParamSpec& spec = stage.filter->params[index].spec;
  std::string member = identifier_for(fmt::format("{} {}", stage.name, spec.key));
  while (!members_.insert(member).second) member += "_2";
  const double value = std::get<double>(stage.values[index]);
  parameters += keeps_kernels(place, index) ? fmt::format("  float {} = {};  // From {} to {}.\n", member, value,
                                                          spec.range.low, spec.range.high)
                                            : fmt::format("  static constexpr float {} = {};\n", member, value);
  return member;
}

/// Kernels are chosen by thresholds, so the ends of the parameter's range tell whether it has a say.
bool PlanCode::keeps_kernels(std::size_t place, std::size_t index) const {
  const ParamSpec& spec = stack_.stages[place].filter->params[index].spec;
  return std::ranges::all_of(
      std::array{spec.range.low, spec.range.high, spec.slider.low, spec.slider.high}, [&](double value) {
        Stack changed = stack_;
        changed.stages[place].values[index] = std::clamp(value, spec.range.low, spec.range.high);
        try {
          const Routes other(changed, images_, routes_.count);
          return Routes::are_alike(other.tuned, routes_.tuned) && Routes::are_alike(other.general, routes_.general);
        } catch (const Error&) {
          return true;  // The exported file refuses that value too.
        }
      });
}

}  // namespace tt
