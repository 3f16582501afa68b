// Link texeltap::show, which has no GL, codecs or filters. docs/show.md is the manual.
//
// Any thread may call these, and only `flush` and `pause` wait. They throw `std::invalid_argument` for arguments that
// make no sense, and `std::runtime_error` if an array cannot be copied.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "texeltap/image.hpp"

namespace texeltap {

// NOLINTBEGIN(readability-redundant-member-init): without them, -Wextra warns a caller who leaves members out.
struct ShowOptions {
  Stream stream = nullptr;             ///< Device memory is copied on it, and host memory before the call returns.
  std::optional<long long> step = {};  ///< The place on the window's timeline. A lower one starts a new run.
  std::optional<std::array<double, 2>> range =
      {};  ///< The values that are black and white, until the user chooses others.
};

/// Sends a picture or a batch to the viewer, and starts one if none runs.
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

/// Arrays of one layout on one device become a batch. Any others are shown as `name[0]`, `name[1]` and so on.
TEXELTAP_API void show_all(std::string_view name, const std::vector<Image>& images, const ShowOptions& options = {});

struct OverlayOptions {
  Stream stream = nullptr;
  std::optional<long long> step = {};               ///< By default, the last one of the picture that it lies on.
  std::string name = {};                            ///< Tells two of one kind apart. By default, the kind.
  std::vector<std::string> labels = {};             ///< A mask's class names from 0, or a text for each row of a table.
  std::optional<std::array<double, 2>> range = {};  ///< Of a heat map. By default, its own.
};
// NOLINTEND(readability-redundant-member-init)

/// `count` rows of coordinates, one after the other, in device or host memory.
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

// Overlays on the picture named `on`. An image of any size is stretched over it, and coordinates count its pixels.
TEXELTAP_API void mask(std::string_view on, const Image& labels, const OverlayOptions& options = {});
TEXELTAP_API void heatmap(std::string_view on, const Image& values, const OverlayOptions& options = {});
TEXELTAP_API void flow(std::string_view on, const Image& vectors, const OverlayOptions& options = {});
TEXELTAP_API void boxes(std::string_view on, const Image& xyxy, const OverlayOptions& options = {});
TEXELTAP_API void points(std::string_view on, const Image& xy, const OverlayOptions& options = {});
TEXELTAP_API void lines(std::string_view on, const Image& xyxy, const OverlayOptions& options = {});

// Each gives the value of its control in the window or, if there is no window, `initial`. None starts a viewer.
TEXELTAP_API double slider(std::string_view name, double low, double high, double initial);
TEXELTAP_API long long whole_slider(std::string_view name, long long low, long long high, long long initial);
TEXELTAP_API bool checkbox(std::string_view name, bool initial = false);
TEXELTAP_API std::size_t choice(std::string_view name, const std::vector<std::string>& options,
                                std::size_t initial = 0);

/// Waits until Continue is pressed in the window. It returns when there is no window, and when `interrupted`, which is
/// asked a few times a second and must not throw, says so.
TEXELTAP_API void pause(const std::function<bool()>& interrupted = {});

/// Waits up to five seconds for the viewer to have the last pictures, as a normal exit does. Call it before
/// `cudaDeviceReset`, `_exit` or `exec`.
TEXELTAP_API void flush();

}  // namespace texeltap
