// The protocol between a sender and the viewer. Each message starts with a signature, the version, its type and its
// length. Both sides must have the same version.
//
// The viewer opens with `Hello`. A sender lends a buffer with a `PictureMessage`, which carries the buffer's file
// descriptor, and writes to the buffer again only after `Release`. The viewer sends `Hello` again if it could not
// access a buffer in device memory.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "core/pixels/colour_transform.hpp"
#include "core/pixels/raw_layout.hpp"
#include "interop/share/role.hpp"

namespace tt::share {

using DeviceId = std::array<unsigned char, 16>;

/// The memory layout of a sender's pixels.
using Layout = std::variant<RawLayout, ArrayLayout>;

inline constexpr std::size_t max_name_size = 120;
inline constexpr long long max_bytes = 1LL << 32;
inline constexpr std::size_t max_message_size = 1 << 17;
inline constexpr std::size_t max_controls = 64;

struct Hello {
  DeviceId device{};  ///< The UUID of the GPU whose memory the viewer can read. All zero if there is none.
  bool operator==(const Hello&) const = default;
};

/// The metadata that a sender attaches to an array, apart from its name and its layout.
struct Purpose {
  Role role = Role::picture;
  std::string on;  ///< For an overlay, the name of the image that it is drawn on.
  std::optional<long long> step;
  std::uint64_t run = 0;  ///< The run number, which increases whenever the sender's step decreases.
  std::optional<std::array<double, 2>> range;
  std::vector<std::string> texts;  ///< A mask's class names, or a label for each row of a table.
  /// The numbers are complex: the layout has one more axis at its end, for the real and imaginary parts.
  bool complex = false;
  bool operator==(const Purpose&) const = default;
};

/// Identifies an image or an overlay of a sender. An overlay's name is unique only among the overlays of its image.
struct Key {
  std::string name;
  std::string on;
  auto operator<=>(const Key&) const = default;
};

struct PictureMessage {
  std::string name;
  Layout layout;
  /// The offset in the buffer of an array's first element, or of the base that a raw layout's offset is added to.
  long long first = 0;
  long long bytes = 0;       ///< 0 for a table with no rows, which has no buffer.
  std::uint64_t buffer = 0;  ///< Identifies the buffer, and changes only if the buffer is replaced.
  long long capacity = 0;
  bool on_device = false;
  NamedEncoding encoding = NamedEncoding::unstated;
  Purpose purpose;

  Key key() const { return {name, purpose.on}; }
  bool operator==(const PictureMessage&) const = default;
};

struct Release {
  Key key;
  bool operator==(const Release&) const = default;
};

/// Ends a group: the images with a step that were sent since the last `Commit` are shown together.
struct Commit {
  bool operator==(const Commit&) const = default;
};

/// A sender asks for a control in the window.
struct Control {
  enum class Kind : std::uint8_t { slider, whole_slider, checkbox, choice };
  std::string name;
  Kind kind = Kind::slider;
  double low = 0;
  double high = 1;
  double initial = 0;  ///< The default value. For a choice, it is an index into `options`.
  std::vector<std::string> options;

  /// Returns the valid value that is nearest to `value`.
  double nearest(double value) const;
  bool operator==(const Control&) const = default;
};

/// The user has changed a control.
struct SetControl {
  std::string name;
  double value = 0;
  bool operator==(const SetControl&) const = default;
};

/// The sender is paused until it receives `Continue` with this number. 0 means that it is no longer paused.
struct Pause {
  std::uint64_t number = 0;
  bool operator==(const Pause&) const = default;
};

struct Continue {
  std::uint64_t number = 0;
  bool operator==(const Continue&) const = default;
};

using Message = std::variant<Hello, PictureMessage, Release, Commit, Control, SetControl, Pause, Continue>;

// Each of these throws a `UsageError` that says what is wrong if its argument is invalid.
void check_name(std::string_view name);
void check_purpose(const Purpose& purpose, const Layout& layout);
void check_control(const Control& control);

/// Returns the range of bytes that a layout occupies, relative to `PictureMessage::first`. Throws a `UsageError` if it
/// is too large for any memory.
ArrayLayout::Extent extent_of(const Layout& layout);

std::string to_bytes(const Message& message);

/// Parses a message. Throws an `Error` unless it is valid and of this protocol version, and an image's pixels are all
/// within its buffer.
Message parse_message(std::string_view bytes);

}  // namespace tt::share
