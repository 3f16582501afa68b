// Measurements in words, the same in the window and on the command line.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/graph/measures.hpp"
#include "engine/sweep.hpp"

namespace tt {

/// "42 us", "1.3 ms".
std::string duration_text(double microseconds);

/// Such as "(412, 96)".
std::string to_text(Pixel pixel);

/// A value with about `digits` figures, or "NaN" or "inf".
std::string number_text(double value, int digits = 4);

/// A value that was read as a float, as its type stores it: 201 of a byte, and every figure that tells a float from
/// its neighbours.
std::string stored_text(float value, Sample sample);

/// "31.20 dB", "infinite" or "none".
std::string psnr_text(double psnr);

/// "R", "G", "B" and "A", or "Y" for grey and "U" and "V" for a pair.
const char* channel_name(const ImageDesc& desc, int channel);

/// A label and a figure for each line.
std::vector<std::pair<std::string, std::string>> lines_of(const Comparison& comparison);

/// "PSNR 31.20 dB".
std::string figure_text(const Comparison& comparison, Figure figure);

/// "PSNR 31.20 dB in 1.3 ms", or the point's error.
std::string outcome_text(const SweepPoint& point);

}  // namespace tt
