#include <algorithm>
#include <optional>

#include "kernels/cuda/select.cuh"
#include "kernels/cuda/strip/strip.cuh"

namespace tt::cuda {
namespace {

/// Beyond these, a thread's rows no longer fit its registers.
constexpr int max_radius = 14;
constexpr int max_kept_registers = 8 * max_radius + 8;

struct Stencil {
  ChainLink link;
  int radius;
  int kept_registers;     ///< From one pair of rows to the next.
  int working_registers;  ///< Beside those, while it runs.
};

std::string with_radius(const std::string& start, int radius) { return start + std::to_string(radius) + '>'; }

template <class Fold>
std::optional<Stencil> fold_stencil(const Pass& pass) {
  const Fold* const fold = pass.as<Fold>();
  if (fold == nullptr) return std::nullopt;
  const int radius = fold->radius;
  const std::string type = with_radius("FoldStencil<" + name_of(typeid(Fold)) + ", ", radius);
  return Stencil{{type, pass.operation, pass.steps, {pass.operation.part}}, radius, 8 * radius, 16 + 2 * radius};
}

/// With alpha, `Sharpen` follows `Unpremultiply`, and stays a step.
Stencil blur_stencil(const Pass& pass) {
  const SymmetricBlur& blur = *pass.as<SymmetricBlur>();
  const int radius = blur.radius;
  const Sharpen* const sharpen = pass.steps.empty() ? nullptr : pass.steps[0].filter.as<Sharpen>();
  if (sharpen == nullptr || pass.steps[0].inputs[0] != pass.inputs[0] || sharpen->original.desc.transparent() ||
      12 * radius > max_kept_registers)
    return {{with_radius("BlurStencil<", radius), pass.operation, pass.steps, {pass.operation.part}},
            radius,
            8 * radius,
            12 + 2 * radius};
  return {{with_radius("UnsharpStencil<", radius),
           Operation(stencil_values(blur, *sharpen)),
           {pass.steps.begin() + 1, pass.steps.end()},
           {pass.operation.part, pass.steps[0].filter.part}},
          radius,
          12 * radius,
          20 + 2 * radius};
}

std::optional<Stencil> any_stencil(const Pass& pass) {
  const auto window = [&](const std::string& type, const Operation& values, int radius, int working) {
    return Stencil{{type, values, pass.steps, {pass.operation.part}}, radius, 2 * radius * (4 + 2 * radius), working};
  };
  if (pass.as<SymmetricBlur>() != nullptr) return blur_stencil(pass);
  if (const auto* const median = pass.as<Median>(); median != nullptr && median->radius <= 2)
    return window(with_radius("MedianStencil<", median->radius), Operation(stencil_values(*median)), median->radius,
                  median->radius == 1 ? 32 : 64);
  if (const auto* const sobel = pass.as<Sobel>(); sobel != nullptr && !sobel->keeps_alpha)
    return window(with_radius("SobelStencil<", static_cast<int>(sobel->part)), pass.operation, 1, 28);
  if (const auto* const convolve = pass.as<Convolve>(); convolve != nullptr && !convolve->keeps_alpha) {
    const int side = convolve->kernel.rows;
    if (side != convolve->kernel.columns || side > 7) return std::nullopt;
    return window(with_radius("ConvolveStencil<", side / 2), Operation(stencil_values(*convolve)), side / 2,
                  20 + 2 * side);
  }
  if (const auto box = fold_stencil<Box>(pass)) return box;
  const auto dilate = fold_stencil<Dilate>(pass);
  return dilate ? dilate : fold_stencil<Erode>(pass);
}

std::optional<Stencil> stencil_of(const Pass& pass) {
  const std::optional<Stencil> stencil = any_stencil(pass);
  return stencil && stencil->radius >= 1 && stencil->radius <= max_radius ? stencil : std::nullopt;
}

/// The passes whose stencils run in one launch, from the first to `last`.
std::vector<const Pass*> chain_to(const Pass& last) {
  std::vector chain{&last};
  for (const Pass* maker = last.maker_of(last.inputs[0]); maker != nullptr && !maker->pointwise();
       maker = last.maker_of(maker->inputs[0]))
    chain.insert(chain.begin(), maker);
  return chain;
}

/// The tensor cores, and the kernels that work on two channels an instruction, are faster where they can be used.
bool has_byte_kernel(const LaunchList& list, const Pass& pass) {
  if (blurs_computed_bytes(list, pass)) return true;
  if (is_exact_box(pass)) return false;
  const bool small = stencil_of(pass)->radius <= 2;
  return has_rgba8_quads(list.images[pass.inputs[0]]) && !pass.premultiply && pass.as<Convolve>() == nullptr &&
         (small || (pass.as<Dilate>() == nullptr && pass.as<Erode>() == nullptr));
}

}  // namespace

bool has_stencil(const Pass& pass) { return stencil_of(pass).has_value(); }

// Only a clamped border can be given to an image that is never stored, and only channels of data are independent.
bool gains_by_chaining(const LaunchList& list, const Pass& first, const Pass& second) {
  const std::optional<Stencil> before = stencil_of(first);
  const std::optional<Stencil> after = stencil_of(second);
  if (!before || !after || first.border != Border::clamp || second.border != Border::clamp) return false;
  const ImageDesc between = list.desc(first.output);
  if (between.transparent() || first.first_lanes != between.lanes()) return false;
  if (between.format.sample != Sample::f32 && has_byte_kernel(list, first)) return false;  // Bytes are cheap to store.

  const auto stands_alone = [](const Step& step) { return step.filter.channelwise && step.inputs.empty(); };
  Pass rest = second;
  rest.inputs.clear();
  rest.steps = after->link.steps;
  if (!std::ranges::all_of(before->link.steps, stands_alone) || std::ranges::count(rest.reads(), first.output) > 0)
    return false;
  int registers = after->kept_registers;
  for (const Pass* const pass : chain_to(first)) registers += stencil_of(*pass)->kept_registers + 4;
  return registers <= max_kept_registers;
}

bool select_strip(LaunchList& list, const Pass& pass) {
  if (!list.target.generates || !has_stencil(pass)) return false;
  const std::vector<const Pass*> chain = chain_to(pass);
  const ImageDesc desc = list.desc(pass.output);
  const int channels = channel_count(pass.first_lanes);
  if (chain.size() == 1 && has_byte_kernel(list, pass)) return false;
  // Such a box has floats on one side or both. With four to a texel, the tile kernel suits a texture better.
  if (chain.size() == 1 && is_exact_box(pass) && list.textured && channels > 2) return false;
  // The precompiled kernels work on four lanes, which is as good unless a large image has fewer.
  if (!list.needs_generated_kernel(pass) && (channels > 2 || desc.pixels() < 1 << 20)) return false;

  Pass whole = pass;
  whole.inputs = chain[0]->inputs;
  std::vector<ChainLink> links;
  int radius = 0;
  int kept = 0;
  int working = 0;
  for (const Pass* const part : chain) {
    const Stencil stencil = *stencil_of(*part);
    links.push_back(stencil.link);
    radius += stencil.radius;
    kept += stencil.kept_registers + (part == chain[0] ? 0 : 4);
    working = std::max(working, stencil.working_registers);
  }
  whole.steps = std::exchange(links.back().steps, {});

  const int loads = StripGeometry::loads(channels);
  const int loaded = loads * list.desc(whole.reads()[0]).format.pixel_size();
  const int registers = kept + working + loaded + (channels == 1 ? 36 : 28);
  const int blocks = std::clamp(65536 / (32 * ((registers + 7) / 8 * 8)) / 4 * 4, 8, 32) / channels;
  const bool whole_quads =
      pass.border == Border::clamp && StripGeometry::has_whole_quads(desc.width) && !list.target.any_size;
  const int most_entries = StripGeometry::most_entries(desc.width, radius);
  Job job = job_of(list, whole);
  for (long long first = 0; first < list.entries; first += most_entries) {
    job.entries = std::min<int>(list.entries - first, most_entries);
    Launch launch = generated_launch(whole, StripGeometry::fitted(channels, radius, blocks, job));
    launch.kernel =
        "Strip<" + std::to_string(channels) + (whole_quads ? ", true, " : ", false, ") + std::to_string(blocks) + '>';
    launch.chain = links;
    launch.first_entry = static_cast<int>(first);
    launch.cost *= job.entries;
    list.launches.push_back(std::move(launch));
  }
  return true;
}

}  // namespace tt::cuda
