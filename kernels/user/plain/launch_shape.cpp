#include "kernels/user/plain/launch_shape.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/cuda/set_up.hpp"
#include "kernels/user/plain/geometry.hpp"
#include "kernels/user/plain/usual_names.hpp"

namespace tt::rtc {
namespace {

/// The macros and constants that the device code uses.
std::vector<std::string_view> constants_used(const CompiledPlain& in) {
  std::vector<std::string_view> names;
  names.reserve(in.outline.macros.size());
  for (const auto& [name, macro] : in.outline.macros) names.push_back(name);
  for (const Declaration* const declaration : in.device.declarations()) {
    if (declaration->kind == Declaration::Kind::variable) names.push_back(declaration->name());
  }
  std::erase_if(names,
                [&](const std::string_view& name) { return !in.device.uses(name) || !in.host.value_of({&name, 1}); });
  return names;
}

int whole_value(const CompiledPlain& in, const std::string_view& name) {
  return static_cast<int>(std::clamp(in.host.value_of({&name, 1}).value_or(Quantity{}).value, 0.0, 1e9));
}

}  // namespace

LaunchShape::LaunchShape(const CompiledPlain& compiled, PlainKernel& kernel, BuildOptions& options)
    : in_(compiled), kernel_(kernel), options_(options) {
  for (const ptx::Function& function : compiled.module.functions) {
    if (!function.is_entry || &function == &compiled.entry) functions_.push_back(&function);
  }
}

bool LaunchShape::names_variable(const std::function<bool(const ptx::Variable&)>& wanted) const {
  return std::ranges::any_of(in_.module.variables, wanted);
}

/// It is 0 where the code is written for one size, and nothing says which.
std::array<int, 3> LaunchShape::usual_block() const {
  if (const auto launched = in_.host.block()) return *launched;
  const bool flat = !names_register(functions_, "%tid.y");
  if (!names_register(functions_, "%tid.x") && flat) return {1, 1, 1};
  std::array block{0, flat ? 1 : 0, 1};
  const std::vector<std::string_view> constants = constants_used(in_);
  for (int axis = 0; axis < (flat ? 1 : 2) && !constants.empty(); ++axis) {
    const std::string_view best =
        std::ranges::max(constants, {}, [&](std::string_view name) { return suits_block(name, axis); });
    if (suits_block(best, axis) > 0) block.at(axis) = whole_value(in_, best);
  }
  const std::vector<std::string> bounds = ptx::words_in(in_.entry.tail);
  const int most =
      bounds.size() > 1 && bounds[0] == "maxntid" ? static_cast<int>(ptx::literal(bounds[1]).value_or(256)) : 0;
  if (flat && block[0] == 0) block[0] = most;
  const bool has_tile = names_variable(
      [](const ptx::Variable& variable) { return variable.space == ptx::Space::shared && variable.size > 0; });
  if (has_tile || !names_register(functions_, "%ntid.x")) return block;
  const int threads = std::min(most > 0 ? most : 256, 256);
  return flat ? std::array{threads, 1, 1} : std::array{32, std::max(threads / 32, 1), 1};
}

void LaunchShape::find_fixed_size() {
  for (const std::string_view name : constants_used(in_)) {
    const ScalarRole role = role_by_name(name, false);
    if ((role == ScalarRole::width || role == ScalarRole::height) &&
        std::ranges::count(kernel_.scalars, role, &PlainScalar::role) == 0)
      kernel_.fixed_size.at(role == ScalarRole::width ? 0 : 1) = {std::string(name), whole_value(in_, name)};
  }
}

void LaunchShape::choose_block() {
  find_fixed_size();
  const std::array<int, 3> usual = usual_block();
  for (int axis = 0; axis < 3; ++axis) {
    if (axis == 2 && usual[2] == 1 && !names_register(functions_, "%tid.z")) break;
    const std::string key = fmt::format("block-{}", "xyz"[axis]);
    const int length = options_.count(key, usual.at(axis), {0, 1024}, "The block's threads along this axis.");
    if (length == 0)
      options_.ask(fmt::format("{} is written for one size of block, and the file does not launch it; give {}",
                               kernel_.name, key));
    kernel_.block.at(axis) = std::max(length, 1);
  }
  if (const int threads = kernel_.block[0] * kernel_.block[1] * kernel_.block[2]; threads > 1024)
    options_.ask(fmt::format("a block has at most 1024 threads, not {}", threads));
}

void LaunchShape::choose_sampling() {
  const std::string_view normalised = in_.host.assigned_to("normalizedCoords");
  const std::string_view address = in_.host.assigned_to("addressMode");
  constexpr std::array<std::string_view, 4> modes{"wrap", "clamp", "mirror", "border"};
  const auto* const mode =
      std::ranges::find_if(modes, [&](std::string_view name) { return address.ends_with(name.substr(1)); });
  Sampling& sampling = kernel_.sampling;
  sampling.linear = options_.choose("texture-filter", "point|linear",
                                    in_.host.assigned_to("filterMode") == "cudaFilterModeLinear" ? "linear" : "point",
                                    "How its textures are sampled.") == "linear";
  sampling.normalised = options_.choose("texture-coordinates", "pixels|normalized",
                                        normalised == "1" || normalised == "true" ? "normalized" : "pixels",
                                        "What its textures' coordinates count.") == "normalized";
  const std::string chosen =
      options_.choose("texture-address", "wrap|clamp|mirror|border", mode != modes.end() ? *mode : "clamp",
                      "What lies outside its textures. CUDA wraps and mirrors only normalized coordinates.");
  sampling.address_mode = static_cast<int>(std::ranges::find(modes, chosen) - modes.begin());
}

void LaunchShape::choose_grid(const TrialLaunch& trial, bool transposed) {
  constexpr const char* names =
      "It may use width, height and channels of the input, the sliders' names, ceil, min and max";
  const std::array<long long, 2> factors = transposed ? std::array{1LL, 1LL} : shrinking(kernel_, trial);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::string side = (axis == 0) != transposed ? "width" : "height";
    kernel_.result_size.at(axis) = options_.text(
        axis == 0 ? "result-width" : "result-height",
        factors.at(axis) == 1 ? side : fmt::format("ceil({} / {})", side, factors.at(axis)), fmt::format("{}.", names));
  }
  std::array<bool, 3> axes{};
  for (int axis = 0; axis < 3; ++axis)
    axes.at(axis) = names_register(functions_, fmt::format("%ctaid.{}", "xyz"[axis]));
  const std::array<std::string, 3> usual = covering_grid(kernel_, trial, axes, transposed);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string help = fmt::format("The blocks along this axis. {}, and result_width and result_height.", names);
    kernel_.grid.at(axis) =
        axes.at(axis) ? options_.text(fmt::format("grid-{}", "xyz"[axis]), usual.at(axis), help) : "1";
  }

  if (names_variable([](const ptx::Variable& variable) { return variable.size == ptx::Variable::dynamic; })) {
    long long room = cuda::usual_shared_bytes;
    for (const ptx::Variable& variable : in_.module.variables)
      room -= variable.space == ptx::Space::shared ? variable.size + variable.alignment : 0;
    // The launch's own figure may follow the block or a slider, so it only ever raises the most that costs nothing to
    // ask for.
    const auto launched =
        in_.host.configuration.size() > 2 ? in_.host.value_of(in_.host.configuration[2]) : std::nullopt;
    const double bytes =
        std::clamp(launched.value_or(Quantity{}).value, std::max<double>(static_cast<double>(room), 0), 1e6);
    kernel_.shared_bytes =
        options_.count("shared-bytes", static_cast<int>(bytes), {0, 1e6}, "Dynamic shared memory for each block.");
  }
  if (std::ranges::count(kernel_.memories, PlainMemory::Kind::texture, &PlainMemory::kind) > 0) choose_sampling();
  for (const ptx::Variable& variable : in_.module.variables) {
    if (variable.space == ptx::Space::global && variable.declaration.find('=') == std::string::npos)
      kernel_.zeroed_globals.push_back(variable.name);
  }
}

}  // namespace tt::rtc
