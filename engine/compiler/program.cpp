#include "engine/compiler/program.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "engine/compiler/steps.hpp"
#include "kernels/user/program.hpp"

namespace tt {
namespace {

using Place = GraphImage::Place;

LaunchList empty_list(const Graph& graph, const Target& target) {
  LaunchList list{.target = target, .entries = graph.entries, .textured = graph.textured};
  for (const GraphImage& image : graph.images) list.images.push_back({image.desc, image.layout});
  return list;
}

std::vector<int> stage_numbers(const Pass& pass) {
  std::vector stages = pass.fused_stages;
  if (pass.stage >= 0) stages.push_back(pass.stage);
  std::ranges::sort(stages);
  return stages;
}

/// "bloom 3/3 + tonemap", for a stage's last pass with a later stage in it.
void name_passes(Program& program) {
  const std::span passes(program.passes);
  for (const Pass& pass : passes) {
    const auto own = [&](std::span<const Pass> among) { return std::ranges::count(among, pass.stage, &Pass::stage); };
    std::vector<std::string> names;
    for (const int stage : stage_numbers(pass)) {
      std::string& name = names.emplace_back(program.stage_names[stage]);
      if (stage == pass.stage && own(passes) > 1)
        name += fmt::format(" {}/{}", own(passes.first(program.pass_names.size() + 1)), own(passes));
    }
    if (pass.purpose != nullptr || names.empty()) names = {pass.purpose != nullptr ? pass.purpose : "store the result"};
    program.pass_names.push_back(fmt::format("{}", fmt::join(names, " + ")));
  }
}

std::string without_namespaces(std::string_view type) {
  constexpr std::string_view anonymous = "(anonymous namespace)";
  std::string plain;
  for (std::size_t scope = 0; (scope = type.find("::")) != std::string_view::npos; type.remove_prefix(scope + 2)) {
    plain += type.substr(0, scope);
    if (plain.ends_with(anonymous)) plain.resize(plain.size() - anonymous.size());
    while (!plain.empty() && (std::isalnum(plain.back()) != 0 || plain.back() == '_')) plain.pop_back();
  }
  plain += type;
  for (std::size_t gap = 0; (gap = plain.find(" >")) != std::string::npos;) plain.erase(gap, 1);
  return plain;
}

}  // namespace

Program lower(Graph graph, const Target& target) {
  fuse_passes(graph, empty_list(graph, target));
  LaunchList list = empty_list(graph, target);
  for (int number = 0; const Pass& pass : graph.passes) {
    const std::size_t first = list.launches.size();
    target.capability > 0 ? cuda::select(list, pass) : cpu::select(list, pass);
    for (Launch& launch : std::span(list.launches).subspan(first)) {
      launch.of_pass = number;
      if (launch.is_generated()) generate_source(launch, list);
    }
    ++number;
  }
  for (const Operand& image : std::span(list.images).subspan(graph.images.size()))
    graph.images.push_back(
        {.desc = image.desc, .layout = image.layout, .place = Place::scratch, .sides_of = image.sides_of});

  Program program{std::move(graph), target, std::move(list.launches)};
  place_scratch(program);
  name_passes(program);
  return program;
}

std::string kernel_name(const Launch& launch) {
  std::string name = launch.kernel;
  for (const ChainLink& link : launch.chain) name += (&link == launch.chain.data() ? ": " : ", ") + link.stencil;
  return without_namespaces(name);
}

std::vector<std::string> Program::stages_of(const Pass& pass) const {
  std::vector<std::string> names;
  for (const int stage : stage_numbers(pass)) names.push_back(stage_names[stage]);
  return names;
}

bool Program::has_user_kernels() const {
  return std::ranges::any_of(passes, [](const Pass& pass) { return pass.as<UserCall>() != nullptr; });
}

double Program::cost() const {
  double sum = 0;
  for (const Pass& pass : passes) sum += pass.cost;
  return sum;
}

long long Program::scratch_bytes() const {
  long long bytes = 0;
  for (const ScratchSlot& slot : slots) bytes += slot.bytes;
  return bytes;
}

long long Program::memory() const {
  long long bytes = scratch_bytes();
  for (const GraphImage& image : images)
    bytes += image.place == Place::unused || image.place == Place::scratch ? 0 : image.desc.byte_size();
  return bytes;
}

}  // namespace tt
