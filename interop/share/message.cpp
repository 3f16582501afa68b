#include "interop/share/message.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace tt::share {
namespace {

constexpr std::uint32_t signature = 0x70617474;  // "ttap"
constexpr std::uint32_t version = 1;
constexpr std::uint8_t unknown_order = 0xFF;

/// Both ends are on one machine, so numbers keep its byte order. Texts end in a zero.
struct Wire {
  std::uint32_t signature = share::signature;
  std::uint32_t version = share::version;
  std::uint8_t kind = 0;  ///< Its place in `Message`.
  std::uint8_t on_device = 0;
  std::uint8_t axis_count = 0;  ///< 0 for a raw layout.
  std::uint8_t number = 0;
  std::uint8_t order = unknown_order;
  std::uint8_t bgr = 0;
  NamedEncoding encoding{};
  std::uint8_t unused = 0;
  DeviceId device{};
  std::uint64_t buffer = 0;
  std::int64_t capacity = 0;
  std::int64_t bytes = 0;
  std::int64_t first = 0;
  std::array<ArrayAxis, ArrayLayout::max_axes> axes{};
  std::array<char, 128> name{};
  std::array<char, 96> raw{};
};
static_assert(sizeof(Wire) == message_size && std::has_unique_object_representations_v<Wire>);

std::string text_of(std::span<const char> field) { return {field.begin(), std::ranges::find(field, '\0')}; }

void put(Wire& wire, const Hello& hello) { wire.device = hello.device; }
void put(Wire& wire, const Release& release) { release.name.copy(wire.name.data(), max_name_size); }
void put(Wire& wire, const RawLayout& layout) { layout.text().copy(wire.raw.data(), wire.raw.size() - 1); }

void put(Wire& wire, const ArrayLayout& layout) {
  for (const ArrayAxis& axis : layout.axes) wire.axes.at(wire.axis_count++) = axis;
  wire.number = static_cast<std::uint8_t>(layout.number);
  wire.order = layout.order ? static_cast<std::uint8_t>(*layout.order) : unknown_order;
  wire.bgr = layout.bgr ? 1 : 0;
}

void put(Wire& wire, const Picture& picture) {
  picture.name.copy(wire.name.data(), max_name_size);
  wire.on_device = picture.on_device ? 1 : 0;
  wire.encoding = picture.encoding;
  wire.buffer = picture.buffer;
  wire.capacity = picture.capacity;
  wire.bytes = picture.bytes;
  wire.first = picture.first;
  std::visit([&](const auto& layout) { put(wire, layout); }, picture.layout);
}

Layout layout_of(const Wire& wire) {
  if (wire.axis_count == 0) return RawLayout::parse(text_of(wire.raw));
  if (wire.axis_count > wire.axes.size() || wire.number > static_cast<std::uint8_t>(Number::bf16) ||
      (wire.order != unknown_order && wire.order >= axes_names.size()))
    throw Error("its array is of no known kind");
  return ArrayLayout{static_cast<Number>(wire.number),
                     {wire.axes.begin(), wire.axes.begin() + wire.axis_count},
                     wire.order == unknown_order ? std::nullopt : std::optional(static_cast<Axes>(wire.order)),
                     wire.bgr != 0};
}

Picture picture_of(const Wire& wire) {
  Picture picture{text_of(wire.name), layout_of(wire), wire.first,          wire.bytes,
                  wire.buffer,        wire.capacity,   wire.on_device != 0, wire.encoding};
  if (picture.encoding > NamedEncoding::data) throw Error("its encoding is of no known kind");
  check_picture_name(picture.name);
  if (picture.bytes < 1 || picture.bytes > picture.capacity || picture.capacity > max_bytes)
    throw Error("{} bytes cannot lie in a buffer of {}", picture.bytes, picture.capacity);
  const auto [low, high] = extent_of(picture.layout);
  if (picture.first < -low || picture.first > picture.bytes - high)
    throw Error("the pixels of '{}' do not lie within its {} bytes", picture.name, picture.bytes);
  return picture;
}

}  // namespace

void check_picture_name(std::string_view name) {
  if (name.empty() || name.size() > max_name_size || std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    throw UsageError("a picture's name is 1 to {} bytes of text on one line", max_name_size);
}

ArrayLayout::Extent extent_of(const Layout& layout) {
  if (const auto* const raw = std::get_if<RawLayout>(&layout)) return {0, raw->offset + raw->frame_size()};
  const auto& array = std::get<ArrayLayout>(layout);
  const ArrayLayout::Extent extent = array.checked_extent();
  check_size(array.pictures().columns.size, array.pictures().rows.size);
  return extent;
}

std::string to_bytes(const Message& message) {
  Wire wire{.kind = static_cast<std::uint8_t>(message.index())};
  std::visit([&](const auto& one) { put(wire, one); }, message);
  return {reinterpret_cast<const char*>(&wire), sizeof(wire)};
}

Message parse_message(std::string_view bytes) {
  Wire wire{.signature = 0};
  bytes.copy(reinterpret_cast<char*>(&wire), sizeof(wire));
  if (wire.signature != signature) throw Error("it does not speak texeltap's protocol");
  if (wire.version != version)
    throw Error("it speaks version {} of the protocol, and this side {}; update the older one", wire.version, version);
  if (bytes.size() != sizeof(wire)) throw Error("a message has {} bytes, not {}", bytes.size(), sizeof(wire));
  switch (wire.kind) {
    case 0: return Hello{wire.device};
    case 1: return picture_of(wire);
    case 2: return Release{text_of(wire.name)};
    default: throw Error("a message is of no known kind");
  }
}

}  // namespace tt::share
