// Box, dilate and erode by van Herk's method: three combinations a pixel along each axis, whatever the radius.
#include <algorithm>

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

/// The line is cut into blocks as long as the window, so a window is the end of one block and the start of the next.
/// Each item of the line is `width` pixels. `load(i, to)` fetches one, `store(i, from)` takes a result, and `buffer`
/// holds as many as the window has, and two more.
template <class Fold, class Load, class Store>
void fold_line(int radius, int count, auto width, std::span<Rgba> buffer, Load load, Store store) {
  const int window = 2 * radius + 1;
  const auto item = [&](int i) { return buffer.data() + i * width; };
  const auto combine = [&](Rgba* into, const Rgba* other) {
    std::transform(into, into + width, other, into, [](Rgba a, Rgba b) { return Fold::combine(a, b); });
  };
  Rgba* const start_of_next = item(window);
  Rgba* const result = item(window + 1);

  for (int i = 0; i < window; ++i) load(i - radius, item(i));
  for (int first = 0; first < count; first += window) {
    for (int i = window - 2; i >= 0; --i) combine(item(i), item(i + 1));
    for (int i = 0; i < std::min(window, count - first); ++i) {
      if (i > 0) combine(item(i), start_of_next);
      std::transform(item(i), item(i) + width, result, [&](Rgba c) { return Fold::finish(c, window); });
      store(first + i, result);
      load(first + i + radius + 1, item(i));
      if (i == 0) std::copy_n(item(0), +width, start_of_next);
      if (i > 0) combine(start_of_next, item(i));
    }
  }
}

template <class Fold>
void fold_rows(const BoundLaunch& launch, int radius) {
  const ImageDesc& desc = launch.out.view.desc;
  const std::size_t padded = desc.width + 2 * radius + 1;
  in_parallel(launch, desc.height, padded + 2 * radius + 3, [&](int y, std::span<Rgba> buffer) {
    read_row(launch.source(), -radius, y, buffer.first(padded));
    fold_line<Fold>(
        radius, desc.width, std::integral_constant<int, 1>{}, buffer.subspan(padded),
        [&](int x, Rgba* to) { *to = buffer[x + radius]; }, [&](int x, const Rgba* from) { buffer[x] = *from; });
    write_row(launch.out, 0, y, buffer.first(desc.width));
  });
}

template <class Fold>
void fold_columns(const BoundLaunch& launch, int radius) {
  constexpr int strip_width = 256;
  const ImageDesc& desc = launch.out.view.desc;
  in_parallel(launch, divide_up(desc.width, strip_width), (2 * radius + 3) * strip_width,
              [&](int strip, std::span<Rgba> buffer) {
                const int left = strip * strip_width;
                const std::size_t width = std::min(strip_width, desc.width - left);
                fold_line<Fold>(
                    radius, desc.height, width, buffer,
                    [&](int y, Rgba* to) { read_row(launch.source(), left, y, {to, width}); },
                    [&](int y, Rgba* from) { write_row(launch.out, left, y, {from, width}); });
              });
}

template <class Fold>
void run(const BoundLaunch& launch) {
  const int radius = launch.as<Fold>()->radius;
  launch.vertical ? fold_columns<Fold>(launch, radius) : fold_rows<Fold>(launch, radius);
}

}  // namespace

const Kernel box_lines{"box_lines", is<Box>, run<Box>, false, true};
const Kernel dilate_lines{"dilate_lines", is<Dilate>, run<Dilate>, false, true};
const Kernel erode_lines{"erode_lines", is<Erode>, run<Erode>, false, true};

}  // namespace tt::cpu
