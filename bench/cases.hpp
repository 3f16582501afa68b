#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/runtime/processor.hpp"

namespace tt::bench {

struct Target {
  enum class Unit : std::uint8_t { copies, times_faster_than_peer, times_peer, microseconds, microseconds_over_peer };
  double value;
  Unit unit;
};

struct Result {
  double us = 0;
  std::string peer;  ///< Empty if there is none.
  double peer_us = 0;
  double copy_us = 0;
  std::optional<double> p99_us;
};

struct Case;

/// Times launches between CUDA events.
Result run_kernel_case(const Case& which);
Result run_guard_case(const Case& which);
Result run_bounds_case(const Case& which);

/// These go by the clock, with map, unmap, blit and glFinish.
Result run_frame_case(const Case& which);
Result run_inspect_case(const Case& which);
Result run_reload_case(const Case& which);
Result run_video_case(const Case& which);

/// These go by the clock too, and are of the whole window with its panels.
Result run_panes_case(const Case& which);
Result run_sheet_case(const Case& which);
Result run_overlays_case(const Case& which);
Result run_slider_case(const Case& which);

/// Times a call between CUDA events, while another process draws what it sends.
Result run_show_case(const Case& which);

/// That process, which the benchmark starts as `texeltap-bench --viewer`.
void draw_received_pictures();

struct Case {
  std::string name;
  std::vector<std::string> stages;
  Target target;
  ImageDesc desc{3840, 2160};
  bool in_place = false;
  bool photograph = false;   ///< The built-in one, tiled, in place of random pixels.
  bool thresholded = false;  ///< That photograph is 1 above a level of 0.5, and 0 elsewhere.
  Result (*run)(const Case&) = run_kernel_case;
  Measures measures;
  std::string code;  ///< Of a kernel file. It gives the same result as `stages`, if there are any.
};

/// Off, the cases run as they do where NVRTC is missing.
inline bool generates_kernels = true;

std::vector<Case> all_cases();

/// The case's sources, one for each turn.
std::vector<Frame> sources_of(const Case& which);

/// The inputs that its stack names.
std::vector<NamedFrame> other_inputs_of(const Case& which, const Frame& source);

/// Throws unless `result` is within one 8-bit level of what the CPU back end makes of `inputs`. Flow must
/// be within a mean of 0.01 pixels.
void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs, const Frame& result);

/// The same for the histogram and the means.
void check_against_cpu(const Case& which, const std::vector<NamedFrame>& inputs,
                       const std::optional<Measurements>& measurements);

/// Times each filter over sizes, sample types and channel counts, and lists the steps that are over twice as slow, in
/// copies, as a neighbour. With no filter named, or with "stacks", it also holds seeded random stacks against their
/// neighbourhood stages run alone.
void scan(const std::vector<std::string>& filters);

/// Times each filter from 1920x1080 to ten times the pixels, and marks those whose time or memory for a pixel rises by
/// over a quarter. Without a GPU it takes the CPU.
void growth(const std::vector<std::string>& filters);

/// The time until each case's generated kernels are ready, with an empty disk cache and with a full one.
void print_compile_times(const std::vector<Case>& cases);

/// One such time, from the process that the benchmark starts as `texeltap-bench --link CASE`.
void print_time_to_link(const Case& which);

}  // namespace tt::bench
