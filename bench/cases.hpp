#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/runtime/processor.hpp"

namespace tt::bench {

struct Target {
  enum class Unit : std::uint8_t {
    copies,
    copies_of_result,
    times_faster_than_peer,
    times_peer,
    microseconds,
    microseconds_over_peer
  };
  double value;
  Unit unit;
};

struct Result {
  double us = 0;
  std::string peer;  ///< The name of the implementation to compare with. Empty if there is none.
  double peer_us = 0;
  double copy_us = 0;
  std::optional<double> p99_us;
  double result_copy_us = 0;  ///< A copy of the result. It is measured only where the target needs it.
};

struct Case;

/// Times launches between CUDA events.
Result run_kernel_case(const Case& which);
Result run_guard_case(const Case& which);
Result run_bounds_case(const Case& which);

/// These measure wall-clock time, including map, unmap, blit and glFinish.
Result run_frame_case(const Case& which);
Result run_inspect_case(const Case& which);
Result run_reload_case(const Case& which);
Result run_video_case(const Case& which);

/// These measure the wall-clock time of the whole window, with its panels.
Result run_panes_case(const Case& which);
Result run_sheet_case(const Case& which);
Result run_overlays_case(const Case& which);
Result run_slider_case(const Case& which);

/// Times a call to `show` between CUDA events, while another process draws the images that it sends.
Result run_show_case(const Case& which);

/// The viewer process for `run_show_case`, which the benchmark starts as `texeltap-bench --viewer`.
void draw_received_pictures();

struct Case {
  std::string name;
  std::vector<std::string> stages;
  Target target;
  ImageDesc desc{3840, 2160};
  bool in_place = false;
  bool photograph = false;   ///< Uses the built-in photograph, tiled, instead of random pixels.
  bool thresholded = false;  ///< The photograph is thresholded: 1 above 0.5, and 0 elsewhere.
  Result (*run)(const Case&) = run_kernel_case;
  Measures measures;
  std::string code;  ///< The source of a kernel file. It gives the same result as `stages`, if there are any.
};

/// If false, the cases run as they do without NVRTC.
inline bool generates_kernels = true;

std::vector<Case> all_cases();

/// Returns the case's source images, one for each position in the rotation.
std::vector<Frame> sources_of(const Case& which);

/// Returns the extra inputs that the case's stack refers to.
std::vector<NamedFrame> other_inputs_of(const Case& which, const Frame& source);

/// Throws unless `result` is within one 8-bit level of the CPU back end's result for `inputs`. Optical flow must be
/// within a mean of 0.01 pixels.
void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs, const Frame& result);

/// Checks the histogram and the means against the CPU back end.
void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs,
                       const std::optional<Measurements>& measurements);

/// Looks for performance cliffs. Times each filter over sizes, sample types and channel counts, and lists the
/// configurations that are over twice as slow as a neighbouring one, relative to a device copy. With no filter named,
/// or with "stacks", it also compares seeded random stacks with their neighbourhood stages run alone.
void scan(const std::vector<std::string>& filters);

/// Times each filter from 1920x1080 to ten times the pixels, and marks those whose time or memory per pixel rises by
/// over a quarter. Without a GPU it uses the CPU.
void growth(const std::vector<std::string>& filters);

/// Prints the time until each case's generated kernels are ready, with a cold and with a warm disk cache.
void print_compile_times(const std::vector<Case>& cases);

/// Prints one time for `print_compile_times`, in the process that the benchmark starts as `texeltap-bench --link CASE`.
void print_time_to_link(const Case& which);

}  // namespace tt::bench
