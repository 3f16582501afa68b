#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "core/array_layout.hpp"

namespace tt {

/// The pictures in a file, of which `ReadOptions::index` chooses one.
struct Parts {
  long long count = 1;

  /// So many, from the first, are a series: pages, frames or batch entries. The rest are other layers, or other
  /// versions of those, such as mipmaps.
  long long series = 1;
  bool alike = true;              ///< The series has one size and format.
  bool in_time = false;           ///< It is of frames, which temporal stages take in a row.
  std::vector<long long> shape;   ///< Its axes, if it has more than one.
  std::vector<double> durations;  ///< Of an animation's frames, in seconds.
  std::function<std::string(long long)> name;

  /// A series whose parts have only a number: "page 3".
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
