// Sends images from a running program to the viewer. Link texeltap::show, which contains no OpenGL, codecs or filters.
// docs/show.md is the manual.
//
// These functions are thread-safe, and only `flush` and `pause` block. They throw `std::invalid_argument` for invalid
// arguments, and `std::runtime_error` if an array cannot be copied.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "texeltap/image.hpp"

namespace texeltap {

// NOLINTBEGIN(readability-redundant-member-init): without them, -Wextra warns a caller who leaves members out.
struct ShowOptions {
  /// The stream on which device memory is copied. Host memory is copied before the call returns.
  Stream stream = nullptr;
  /// The image's position on the window's timeline. A lower step than the last starts a new run.
  std::optional<long long> step = {};
  /// The display range: the values shown as black and as white, until the user chooses others.
  std::optional<std::array<double, 2>> range = {};
};

/// Sends an image or a batch to the viewer, and starts a viewer if none is running.
TEXELTAP_API void show(std::string_view name, const Image& image, const ShowOptions& options);

inline void show(std::string_view name, const Image& image, Stream stream = nullptr) {
  show(name, image, ShowOptions{stream});
}

inline void show(std::string_view name, const Buffer& buffer, Stream stream = nullptr) {
  show(name, Image(buffer), stream);
}

inline void show(std::string_view name, const Buffer& buffer, const ShowOptions& options) {
  show(name, Image(buffer), options);
}

/// Shows several images. If they all have the same layout and are on the same device, they become one batch. Otherwise
/// they are shown separately, as `name[0]`, `name[1]` and so on.
TEXELTAP_API void show_all(std::string_view name, const std::vector<Image>& images, const ShowOptions& options = {});

struct OverlayOptions {
  Stream stream = nullptr;
  /// The position on the timeline. It defaults to the latest step of the image under the overlay.
  std::optional<long long> step = {};
  /// Distinguishes overlays of the same kind on one image. It defaults to the name of the kind.
  std::string name = {};
  /// For a mask, the class names, starting at class 0. For boxes, points or lines, one label for each row.
  std::vector<std::string> labels = {};
  /// The value range of a heat map. It defaults to the range of the heat map's own values.
  std::optional<std::array<double, 2>> range = {};
};
// NOLINTEND(readability-redundant-member-init)

/// Describes a contiguous table of `count` rows of `Columns` coordinates, in device or host memory, for `boxes`,
/// `points` or `lines`.
template <std::int64_t Columns>
Image rows(const float* coordinates, std::size_t count) {
  struct Type {
    int code, bits, lanes;
  };
  struct Tensor {
    const float* data;
    int ndim;
    Type dtype;
    const std::int64_t *shape, *strides;
    std::size_t byte_offset;
  };
  const std::array<std::int64_t, 2> shape{static_cast<std::int64_t>(count), Columns};
  return Tensor{coordinates, 2, {2, 32, 1}, shape.data(), nullptr, 0};
}

// These draw an overlay on the image that was shown under the name `on`. A mask, heat map or flow field of any size is
// stretched to cover that image. Coordinates are in that image's pixels.
TEXELTAP_API void mask(std::string_view on, const Image& labels, const OverlayOptions& options = {});
TEXELTAP_API void heatmap(std::string_view on, const Image& values, const OverlayOptions& options = {});
TEXELTAP_API void flow(std::string_view on, const Image& vectors, const OverlayOptions& options = {});
TEXELTAP_API void boxes(std::string_view on, const Image& xyxy, const OverlayOptions& options = {});
TEXELTAP_API void points(std::string_view on, const Image& xy, const OverlayOptions& options = {});
TEXELTAP_API void lines(std::string_view on, const Image& xyxy, const OverlayOptions& options = {});

// Each of these returns the current value of a control in the viewer's window, or `initial` if there is no window. None
// of them starts a viewer.
TEXELTAP_API double slider(std::string_view name, double low, double high, double initial);
TEXELTAP_API long long whole_slider(std::string_view name, long long low, long long high, long long initial);
TEXELTAP_API bool checkbox(std::string_view name, bool initial = false);
TEXELTAP_API std::size_t choice(std::string_view name, const std::vector<std::string>& options,
                                std::size_t initial = 0);

/// Blocks until the user presses Continue in the window. It also returns if there is no window, or once `interrupted`
/// returns true. `interrupted` is polled a few times a second, and must not throw.
TEXELTAP_API void pause(const std::function<bool()>& interrupted = {});

/// Waits up to five seconds for the viewer to receive the latest images. A normal exit does this automatically. Call it
/// before `cudaDeviceReset`, `_exit` or `exec`.
TEXELTAP_API void flush();

}  // namespace texeltap
