#include "engine/export/route_code.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "engine/compiler/steps.hpp"
#include "engine/export/spelling.hpp"

namespace tt {

RouteCode::RouteCode(const Routes& routes, const Expansion& expansion, SupportCode& support)
    : expansion_(expansion), support_(support) {
  if (!Routes::are_alike(routes.tuned, routes.general)) {
    add_route(routes.tuned, "tuned_route",
              "For images that are sized and aligned like the one that it was exported with.");
    names += ", ";
  }
  add_route(routes.general, "general_route", "For any size.");
}

void RouteCode::add_route(const Program& program, std::string_view name, std::string_view comment) {
  names += name;
  functions += fmt::format("// {}\nvoid {}(Launches& all) {{\n", comment, name);
  for (int number = 0; const GraphImage& image : program.images) {
    using enum GraphImage::Place;
    if (const auto [width_of, height_of] = image.sides_of; width_of >= 0)
      functions +=
          fmt::format("  all.derive({}, {}, {});  // {}\n", width_of, height_of, format_arguments(image.desc), number);
    if (image.place == scratch) functions += fmt::format("  all.in_scratch({}, {});\n", number, image.index);
    if (image.place == input || image.place == result)
      functions += fmt::format("  all.need_alignment({}, {});\n", number, image.layout.alignment);
    ++number;
  }
  for (const Launch& launch : program.launches) add_launch(program, launch);
  functions += "}\n\n";
}

void RouteCode::add_launch(const Program& program, const Launch& launch) {
  const Pass& pass = launch.pass;
  std::string values;
  for (const auto& [parts, of_stencil] : launch.generated.value_sources) {
    std::vector<std::string> each(parts.size());
    std::ranges::transform(parts, each.begin(), [&](int image) { return part(image); });
    values += of_stencil || parts.size() > 1
                  ? fmt::format(",\n      {}({})", of_stencil ? "stencil_values" : "merged", fmt::join(each, ", "))
                  : fmt::format(",\n      {}", each[0]);
  }
  functions += fmt::format(
      "  all.launch<{0}::Algorithm>({0}::{1}, {2},\n      {{.in = {3}, .out = {4}, .operands = {{{5}}}, .lanes = {6}, "
      ".border = {7}{8}{9}}}{10});\n",
      kernel_for(program, launch), launch.generated.entry_point,
      pass.operation ? part(pass.operation.part) : "NoGather{}", pass.inputs[0], pass.output,
      fmt::join(launch.generated.operands, ", "), code_for(pass.first_lanes), code_for(pass.border),
      pass.premultiply ? ", .premultiply = true" : "", launch.vertical ? ", .vertical = true" : "", values);
}

/// Defines the kernel if it is new, and gives its namespace.
std::string RouteCode::kernel_for(const Program& program, const Launch& launch) {
  const std::string& source = launch.generated.source;
  const auto place = std::ranges::find(sources_, source) - sources_.begin();
  std::string name = fmt::format("kernel_{}", place + 1);
  if (place < std::ssize(sources_)) return name;
  sources_.push_back(source);
  support_.include(launch.generated.header);
  std::vector<std::string> stages = program.stages_of(launch.pass);
  std::ranges::transform(stages, stages.begin(), identifier_for);
  kernels += fmt::format("// {0}\nnamespace {1} {{\n{2}}}  // namespace {1}\n\n",
                         stages.empty() ? "Stores the result." : fmt::format("{}", fmt::join(stages, " + ")), name,
                         launch.generated.definition);
  return name;
}

std::string RouteCode::part(int image) const {
  const Pass& pass = *std::ranges::find(expansion_.list.passes, image, &Pass::output);
  return fmt::format("all.part<{}>({})", pass.only_part().type_name(), image);
}

}  // namespace tt
