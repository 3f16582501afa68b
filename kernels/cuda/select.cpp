#include <algorithm>
#include <array>

#include "kernels/cuda/selectors.hpp"

namespace tt::cuda {
namespace {

/// For passes that are not functions of a neighbourhood, and so have no reference kernel.
constexpr auto required =
    std::to_array<Selector>({select_follow_edges, select_count_tones, select_count_digits, select_components,
                             select_fourier, select_reduction, select_histogram, select_user_kernel});

constexpr auto tuned = std::to_array<Selector>({select_pointwise,       select_flip,
                                                select_strip,           select_narrow_bytes,
                                                select_sobel_bytes,     select_sobel,
                                                select_tensor_blur,     select_running_sums,
                                                select_float_blur,      select_reduce_enlarge,
                                                select_remap,           select_pick_bytes,
                                                select_window_fold,     select_median_networks,
                                                select_median_ranks,    select_bilateral,
                                                select_convolve,        select_nlm,
                                                select_thin_edges,      select_tone_curves,
                                                select_shrink,          select_resample,
                                                select_byte_difference, select_demosaic});

}  // namespace

void select(LaunchList& list, const Pass& pass) {
  const auto takes = [&](Selector selector) { return selector(list, pass); };
  if (std::ranges::any_of(required, takes) || (list.target.tuned && std::ranges::any_of(tuned, takes))) return;
  select_reference(list, pass);
}

Job job_of(const LaunchList& list, const Pass& pass, bool vertical) {
  const auto is_textured = [&](int image) { return list.layout(image).textured(); };
  return {.in = list.desc(pass.inputs[0]),
          .out = list.desc(pass.output),
          .lanes = pass.first_lanes,
          .entries = list.entries,
          .multiprocessors = list.target.multiprocessors,
          .vertical = vertical,
          .textured_parameters = std::all_of(pass.inputs.begin() + 1, pass.inputs.end(), is_textured)};
}

// A batch is cut between its entries before an entry is cut into bands.
bool append(LaunchList& list, Launch launch, bool in_bands) {
  const double bands = in_bands ? launch.cost / list.target.reads_in_a_band : 0;
  const int layers = bands * most_layers > 1 ? std::max(static_cast<int>(1 / bands), 1) : most_layers;
  const int rows = launch.config.grid.y;
  const int band = divide_up(rows, static_cast<int>(std::min(bands, 1.0 * rows)) + 1);
  const double row_cost = launch.cost / rows;
  for (long long entry = 0; entry < list.entries; entry += layers) {
    for (int row = 0; row < rows; row += band) {
      launch.first_entry = static_cast<int>(entry);
      launch.first_block_row = row;
      launch.config.grid.y = std::min(band, rows - row);
      launch.config.grid.z = std::min(layers, list.entries - launch.first_entry);
      launch.cost = row_cost * launch.config.grid.y * launch.config.grid.z;
      list.launches.push_back(launch);
    }
  }
  return true;
}

Pass steps_of(const Pass& pass, int image) {
  Pass steps = pass.reading(image);
  steps.operation = {};
  return steps;
}

// Storing floats and loading them again costs as much as some 200 instructions a pixel. Kernels that filter a wide
// window straight from memory would run the inlined steps too often for that.
bool gains_by_inlining(const Pass& pass) {
  if (pass.pointwise() || has_stencil(pass)) return true;
  if (const auto* const box = pass.as<Box>()) return box->radius <= max_tile_radius;
  if (const auto* const project = pass.as<Project>()) return project->cost() <= 8;
  const auto is_among = [&]<class... Values>(List<Values...>) { return ((pass.as<Values>() != nullptr) || ...); };
  return is_among(List<Reduce, Resample, PickNearest, Crop, Flip, Undistort, Bilateral, Nlm, Convolve, ThinEdges,
                       CountTones, ApplyCurves, FlowPair, JoinAverage>{});
}

bool has_rgba8_quads(const Operand& image) {
  const Layout& layout = image.layout;
  const bool packed = layout.kind == Layout::Kind::interleaved && layout.alignment == 16 && !layout.bgr &&
                      (layout.padded || image.desc.format.channels == 4);
  return image.desc.format.stored_like({Sample::u8, 4}) && (layout.textured() || packed);
}

}  // namespace tt::cuda
