#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "core/pixels/array_layout.hpp"

namespace tt {

/// Describes the images in a multi-image file. `ReadOptions::index` selects one.
struct Parts {
  long long count = 1;

  /// The number of leading parts that form a series: pages, frames or batch entries. The remaining parts are other
  /// layers, or other versions of the series' images, such as mipmaps.
  long long series = 1;
  bool alike = true;              ///< All images of the series have the same size and format.
  bool in_time = false;           ///< The series is of frames in time, which temporal stages process consecutively.
  std::vector<long long> shape;   ///< The series' dimensions, if it has more than one.
  std::vector<double> durations;  ///< The duration of each frame of an animation, in seconds.
  std::function<std::string(long long)> name;

  /// Returns a series whose parts are named by `noun` and a number, such as "page 3".
  static Parts numbered(long long count, const std::string& noun) {
    return {
        .count = count, .series = count, .name = [noun](long long part) { return fmt::format("{} {}", noun, part); }};
  }

  static Parts named(std::vector<std::string> names, long long series) {
    const long long count = std::ssize(names);
    return {.count = count, .series = series, .name = [names = std::move(names)](long long i) { return names.at(i); }};
  }

  static Parts of(const ArrayPictures& array) {
    Parts parts{
        .count = array.count(), .series = array.count(), .name = [array](long long i) { return array.name(i); }};
    for (const ArrayAxis& axis : array.batch) parts.shape.push_back(axis.size);
    return parts;
  }
};

}  // namespace tt
