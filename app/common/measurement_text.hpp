// Formats measurements as text, identically in the window and on the command line.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/graph/measures.hpp"
#include "engine/sweep.hpp"

namespace tt {

/// Formats a duration, for example "42 us" or "1.3 ms".
std::string duration_text(double microseconds);

/// Formats pixel coordinates, for example "(412, 96)".
std::string to_text(Pixel pixel);

/// Formats a value with about `digits` significant digits, or as "NaN" or "inf".
std::string number_text(double value, int digits = 4);

/// Formats a value that was read as a float in its stored sample type: for example 201 for a byte, or, for a float,
/// enough digits to distinguish it from its neighbours.
std::string stored_text(float value, Sample sample);

/// Formats a PSNR, for example "31.20 dB", "infinite" or "none".
std::string psnr_text(double psnr);

/// Returns a channel's name: "R", "G", "B" or "A", or "Y" for greyscale, or "U" or "V" for a two-channel image.
const char* channel_name(const ImageDesc& desc, int channel);

/// Returns a label and a formatted value for each line of a comparison's report.
std::vector<std::pair<std::string, std::string>> lines_of(const Comparison& comparison);

/// Formats one metric with its name, for example "PSNR 31.20 dB".
std::string metric_text(const Comparison& comparison, Metric metric);

/// Formats a sweep point's outcome, for example "PSNR 31.20 dB in 1.3 ms", or returns its error.
std::string outcome_text(const SweepPoint& point);

}  // namespace tt
