#include "interop/share/packing.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace tt::share {
namespace {

constexpr long long most_copies = 16;
constexpr long long most_waste = 4;

/// Each call takes some microseconds, so only gaps of this many bytes are worth more than `most_copies`.
constexpr long long wide_gap = 1 << 20;

Packing packing_of_array(ArrayLayout layout) {
  const long long low = layout.checked_extent().low;
  std::vector<ArrayAxis*> outer;  // Those that move through memory, from the widest stride down.
  for (ArrayAxis& axis : layout.axes) {
    if (axis.size > 1 && axis.stride != 0) outer.push_back(&axis);
  }
  std::ranges::sort(outer, std::greater(), [](const ArrayAxis* axis) { return std::abs(axis->stride); });

  Packing packing{.starts = {low}, .width = size_of(layout.number)};
  for (long long used = packing.width; !outer.empty(); outer.pop_back()) {
    const long long stride = std::abs(outer.back()->stride);
    const long long span = packing.width + (outer.back()->size - 1) * stride;
    used *= outer.back()->size;
    long long copies = 1;
    for (const ArrayAxis* const axis : std::span(outer).first(outer.size() - 1)) copies *= axis->size;
    if (stride >= packing.width && span > most_waste * used && (copies <= most_copies || span - used > wide_gap)) break;
    packing.width = span;
  }

  packing.pitch = packing.width;
  for (auto axis = outer.rbegin(); axis != outer.rend(); ++axis) {
    auto& [size, stride] = **axis;
    const long long packed = packing.bytes();
    if (axis == outer.rbegin()) {
      packing.height = size;
      packing.pitch = std::abs(stride);
    } else {
      const std::size_t count = packing.starts.size();
      for (std::size_t i = 0; i < count * (size - 1); ++i)
        packing.starts.push_back(packing.starts[i] + std::abs(stride));
    }
    stride = stride < 0 ? -packed : packed;
  }
  packing.first = -layout.checked_extent().low;
  packing.layout = std::move(layout);
  return packing;
}

void add_entries(Packing& packing, const std::vector<long long>& entries) {
  auto& layout = std::get<ArrayLayout>(packing.layout);
  layout.order = layout.likely_order();
  layout.axes.insert(layout.axes.begin(), {std::ssize(entries), packing.bytes()});
  const std::vector<long long> own = std::exchange(packing.starts, {});
  for (const long long entry : entries) {
    for (const long long start : own) packing.starts.push_back(entry + start);
  }
}

}  // namespace

Packing packing_of(const Layout& layout, const std::vector<long long>& entries) {
  const long long whole = extent_of(layout).high;
  const auto* const array = std::get_if<ArrayLayout>(&layout);
  Packing packing = array != nullptr && whole > 0 ? packing_of_array(*array) : Packing{{0}, whole, 1, whole, layout};
  if (!entries.empty()) add_entries(packing, entries);
  if (packing.bytes() > max_bytes / 2)
    throw UsageError("it takes {} MiB, and show sends at most {}", mebibytes(packing.bytes()),
                     mebibytes(max_bytes / 2));
  return packing;
}

}  // namespace tt::share
