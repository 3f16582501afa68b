#include "engine/export/export.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/pixels/array_layout.hpp"
#include "engine/export/plan_code.hpp"
#include "engine/export/route_code.hpp"
#include "engine/export/spelling.hpp"
#include "engine/export/support_code.hpp"

namespace tt {
namespace {

void refuse_unexportable(const Stack& stack) {
  for (const Stage& stage : stack.stages) {
    const auto refuse = [&](const char* reason) { throw Error("{} cannot be exported: {}", stage.name, reason); };
    if (!stage.filter->file.empty()) refuse("it is a kernel file, which nvcc builds as it is");
    if (Stack{{stage}}.temporal()) refuse("it is a temporal filter, which reads earlier frames");
    if (stage.filter->type == &typeid(Spectrum)) refuse("it needs cuFFT");
  }
}

std::string image_member(const std::string& member, const ImageDesc& desc, Number number, bool planar) {
  return fmt::format("  Image {}{{}};  // {} {} {}\n", member, desc.format.channels, planar ? "planes of" : "x",
                     name_of(number));
}

std::string image_members(const Routes& routes, std::span<const ExportedImage> images) {
  std::string members;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].table.owner) continue;
    members += image_member(member_for_image(images, i), images[i].desc, images[i].number, images[i].planar);
  }
  const ImageDesc result = routes.tuned.result;
  return members + image_member("result", routes.planes > 1 ? result.with_channels(routes.planes) : result,
                                as_number(result.format.sample), images[0].planar);
}

}  // namespace

ExportedImage ExportedImage::of(const NamedFrame& input) {
  const ImageDesc& desc = input.frame.desc;
  return {input.name, desc, as_number(desc.format.sample), false,
          input.name.starts_with(file_input("")) ? input.frame : Frame{}};
}

std::string export_stack(const Stack& given, std::span<const ExportedImage> images, int count, std::string_view name) {
  const Stack stack = without_bypassed(given);
  refuse_unexportable(stack);
  const Routes routes(stack, images, count);
  SupportCode support;
  support.include("kernels/cuda/exported/launches.cuh");
  const PlanCode plan(stack, images, routes, support);
  const RouteCode code(routes, plan.expansion, support);

  std::vector<std::string> filters;
  filters.reserve(stack.stages.size());
  for (const Stage& stage : stack.stages) filters.push_back(stage.filter->name);
  return fmt::format(fmt::runtime(embedded("engine/export/file.cu.in")), fmt::arg("filters", fmt::join(filters, ", ")),
                     fmt::arg("namespace", identifier_for(name) + "_stack"), fmt::arg("width", images[0].desc.width),
                     fmt::arg("height", images[0].desc.height), fmt::arg("parameters", plan.parameters),
                     fmt::arg("images", image_members(routes, images)), fmt::arg("support", support.text),
                     fmt::arg("kernels", plan.tables + code.kernels),
                     fmt::arg("planes", routes.planes > 1 ? fmt::format(" * {}", routes.planes) : ""),
                     fmt::arg("plan", plan.body), fmt::arg("routes", code.functions),
                     fmt::arg("route_names", code.names), fmt::arg("result", plan.expansion.list.images.size()));
}

}  // namespace tt
