// What a sender and the viewer say to each other. Each message starts with a signature, the version, its type and its
// length. Both sides must have the same version.
//
// The viewer opens with `Hello`. A sender lends a buffer with a `PictureMessage`, which carries the buffer's
// descriptor, and writes to it again only after `Release`. The viewer says `Hello` again if it could not reach a buffer
// on the GPU.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "core/colour_transform.hpp"
#include "core/raw_layout.hpp"
#include "interop/share/role.hpp"

namespace tt::share {

using DeviceId = std::array<unsigned char, 16>;

/// How pixels lie in another program's memory.
using Layout = std::variant<RawLayout, ArrayLayout>;

inline constexpr std::size_t max_name_size = 120;
inline constexpr long long max_bytes = 1LL << 32;
inline constexpr std::size_t max_message_size = 1 << 17;
inline constexpr std::size_t max_controls = 64;

struct Hello {
  DeviceId device{};  ///< The GPU whose memory it can read. All zero for none.
  bool operator==(const Hello&) const = default;
};

/// What a program says about an array, beside its name and its layout.
struct Purpose {
  Role role = Role::picture;
  std::string on;  ///< The picture that an overlay lies on.
  std::optional<long long> step;
  std::uint64_t run = 0;  ///< Counts the times that the sender's steps have gone down.
  std::optional<std::array<double, 2>> range;
  std::vector<std::string> texts;  ///< A mask's class names, or a label for each row of a table.
  bool complex = false;            ///< The layout has one more axis at its end, for the real and the imaginary part.
  bool operator==(const Purpose&) const = default;
};

/// Names what a sender shows. An overlay's name counts only on its picture.
struct Key {
  std::string name;
  std::string on;
  auto operator<=>(const Key&) const = default;
};

struct PictureMessage {
  std::string name;
  Layout layout;
  long long first = 0;       ///< Of an array's first element, or where a raw layout's offset counts from.
  long long bytes = 0;       ///< 0 for a table with no rows, which has no buffer.
  std::uint64_t buffer = 0;  ///< The same as long as the buffer is.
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

/// The pictures with a step since the last `Commit` belong together, and are shown together.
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
  double initial = 0;  ///< A choice's value is the option's place.
  std::vector<std::string> options;

  /// The nearest value that it can have.
  double nearest(double value) const;
  bool operator==(const Control&) const = default;
};

/// The user has changed a control.
struct SetControl {
  std::string name;
  double value = 0;
  bool operator==(const SetControl&) const = default;
};

/// A sender waits for `Continue` with this number or, with 0, no longer waits.
struct Pause {
  std::uint64_t number = 0;
  bool operator==(const Pause&) const = default;
};

struct Continue {
  std::uint64_t number = 0;
  bool operator==(const Continue&) const = default;
};

using Message = std::variant<Hello, PictureMessage, Release, Commit, Control, SetControl, Pause, Continue>;

// Each throws a `UsageError` that says what is wrong.
void check_name(std::string_view name);
void check_purpose(const Purpose& purpose, const Layout& layout);
void check_control(const Control& control);

/// The bytes that a layout takes up, counted from `PictureMessage::first`. Throws a `UsageError` if they fit no memory.
ArrayLayout::Extent extent_of(const Layout& layout);

std::string to_bytes(const Message& message);

/// Throws an `Error` unless it is a sensible message of this version, and a picture's pixels all lie in its buffer.
Message parse_message(std::string_view bytes);

}  // namespace tt::share
