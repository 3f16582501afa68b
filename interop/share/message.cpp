#include "interop/share/message.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "interop/share/wire.hpp"

namespace tt::share {

// These are found by argument-dependent lookup, so they cannot be in the unnamed namespace.

static void fields(auto& wire, Layout& layout) {
  bool is_array = std::holds_alternative<ArrayLayout>(layout);
  wire(is_array);
  if (is_array) {
    auto& array = wire.reads ? layout.emplace<ArrayLayout>() : std::get<ArrayLayout>(layout);
    wire(array.number, array.axes, array.order, array.bgr);
    if (array.number > Number::bf16 || array.order > Axes::nhw) throw Error("its array is of no known kind");
    return;
  }
  std::string text = wire.reads ? "" : std::get<RawLayout>(layout).text();
  wire(text);
  if (wire.reads) layout = RawLayout::parse(text);
}

static void fields(auto& wire, PictureMessage& picture) {
  Purpose& purpose = picture.purpose;
  wire(picture.name, picture.layout, picture.first, picture.bytes, picture.buffer, picture.capacity, picture.on_device,
       picture.encoding);
  wire(purpose.role, purpose.on, purpose.step, purpose.run, purpose.range, purpose.texts, purpose.complex);
}

static void fields(auto& wire, Control& control) {
  wire(control.name, control.kind, control.low, control.high, control.initial, control.options);
}

static void fields(auto& wire, Release& release) { wire(release.key.name, release.key.on); }
static void fields(auto& wire, SetControl& set) { wire(set.name, set.value); }
static void fields(auto& /*wire*/, Commit& /*commit*/) {}

namespace {

/// Every version starts with the same two words, so that each side can name the other's.
struct Header {
  static constexpr std::uint32_t own_signature = 0x70617474;  // "ttap"
  static constexpr std::uint32_t own_version = 2;

  std::uint32_t signature = own_signature;
  std::uint32_t version = own_version;
  std::uint32_t type = 0;    ///< Its place in `Message`.
  std::uint32_t length = 0;  ///< Of what follows.
};

void check_texts(const std::vector<std::string>& texts) {
  constexpr std::size_t most = 120'000;  // The rest of a message is under 2 KiB.
  std::size_t bytes = 0;
  for (const std::string& text : texts) bytes += sizeof(std::uint32_t) + text.size();
  if (bytes > most)
    throw UsageError("its texts take {} bytes with 4 for each, and at most {} can be sent", bytes, most);
}

void check_image(const Purpose& purpose, const Layout& layout) {
  if (const auto* const raw = std::get_if<RawLayout>(&layout)) {
    if (purpose.complex) throw UsageError("only an array can be complex");
    check_overlay_image(purpose.role, 1, raw->is_yuv() ? 3 : std::ssize(raw->channels()));
    return;
  }
  ArrayLayout array = std::get<ArrayLayout>(layout);
  if (purpose.complex) {
    if (purpose.role != Role::picture) throw UsageError("an overlay cannot be complex");
    if (array.axes.empty() || array.axes.back().size != 2) throw UsageError("complex numbers have two parts");
    array.checked_extent();
    array.axes.pop_back();
  }
  array.checked_extent();
  const ArrayPictures pictures = array.pictures();
  check_size(pictures.columns.size, pictures.rows.size);
  check_overlay_image(purpose.role, pictures.count(), pictures.channels.size);
}

void check_message(const PictureMessage& picture) {
  if (picture.encoding > NamedEncoding::data || picture.purpose.role > Role::lines)
    throw Error("its encoding or its role is of no known kind");
  check_name(picture.name);
  check_purpose(picture.purpose, picture.layout);
  if (picture.bytes < 0 || picture.bytes > picture.capacity || picture.capacity > max_bytes)
    throw Error("{} bytes cannot lie in a buffer of {}", picture.bytes, picture.capacity);
  if (picture.on_device && (is_table(picture.purpose.role) || picture.purpose.complex))
    throw Error("tables and complex numbers come through host memory");
  const auto [low, high] = extent_of(picture.layout);
  if (picture.first < -low || picture.first > picture.bytes - high)
    throw Error("the pixels of '{}' do not lie within its {} bytes", picture.name, picture.bytes);
}

void check_message(const Control& control) { check_control(control); }
void check_message(const auto& /*any*/) {}

template <std::size_t Type = 0>
Message blank_message(std::size_t type) {
  if constexpr (Type < std::variant_size_v<Message>) {
    return type == Type ? Message(std::in_place_index<Type>) : blank_message<Type + 1>(type);
  } else {
    throw Error("a message is of no known kind");
  }
}

}  // namespace

double Control::nearest(double value) const {
  if (std::isnan(value)) return initial;
  return std::clamp(kind == Kind::slider ? value : std::round(value), low, high);
}

void check_name(std::string_view name) {
  if (name.empty() || name.size() > max_name_size || std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    throw UsageError("a name is 1 to {} bytes of text on one line", max_name_size);
}

void check_purpose(const Purpose& purpose, const Layout& layout) {
  if (purpose.role != Role::picture) check_name(purpose.on);
  if (purpose.role == Role::picture && !purpose.on.empty()) throw UsageError("only an overlay lies on a picture");
  if (const auto& range = purpose.range;
      range && (!std::isfinite((*range)[1] - (*range)[0]) || (*range)[0] == (*range)[1]))
    throw UsageError("a range is two different finite numbers, not {} and {}", (*range)[0], (*range)[1]);
  check_texts(purpose.texts);
  if (!is_table(purpose.role)) {
    check_image(purpose, layout);
    return;
  }
  const auto* const array = std::get_if<ArrayLayout>(&layout);
  if (array == nullptr || purpose.complex) throw UsageError("{} are an array of real numbers", name_of(purpose.role));
  const long long rows = rows_of(purpose.role, *array);
  if (!purpose.texts.empty() && std::ssize(purpose.texts) != rows)
    throw UsageError("there are {} labels for {} {}", purpose.texts.size(), rows, name_of(purpose.role));
}

void check_control(const Control& control) {
  check_name(control.name);
  check_texts(control.options);
  if (control.kind > Control::Kind::choice) throw UsageError("'{}' is of no known kind", control.name);
  if (control.kind == Control::Kind::choice) {
    if (control.low != 0 || control.high != static_cast<double>(control.options.size()) - 1 || control.options.empty())
      throw UsageError("the choice '{}' needs options", control.name);
  } else if (!(control.low < control.high) || !std::isfinite(control.high - control.low)) {
    throw UsageError("'{}' must go from a finite number to a larger one, not from {} to {}", control.name, control.low,
                     control.high);
  }
  if (std::isnan(control.initial) || control.initial < control.low || control.initial > control.high)
    throw UsageError("the default of '{}' is {}, which is not from {} to {}", control.name, control.initial,
                     control.low, control.high);
}

ArrayLayout::Extent extent_of(const Layout& layout) {
  if (const auto* const raw = std::get_if<RawLayout>(&layout)) return {0, raw->offset + raw->frame_size()};
  const auto& array = std::get<ArrayLayout>(layout);
  return std::ranges::count(array.axes, 0, &ArrayAxis::size) > 0 ? ArrayLayout::Extent{} : array.checked_extent();
}

std::string to_bytes(const Message& message) {
  WireWriter body;
  std::visit([&](auto copy) { body(copy); }, message);
  WireWriter all;
  all(Header{.type = static_cast<std::uint32_t>(message.index()),
             .length = static_cast<std::uint32_t>(body.bytes.size())});
  return all.bytes + body.bytes;
}

Message parse_message(std::string_view bytes) {
  Header header{.signature = 0};
  WireReader wire{bytes.substr(bytes.copy(reinterpret_cast<char*>(&header), sizeof(header)))};
  if (header.signature != Header::own_signature) throw Error("it does not speak texeltap's protocol");
  if (header.version != Header::own_version) {
    throw Error("it speaks version {} of the protocol, and this side {}; update the older one", header.version,
                Header::own_version);
  }
  if (bytes.size() > max_message_size) throw Error("a message has at most {} bytes", max_message_size);
  if (header.length != wire.rest.size()) throw Error("a message has {} bytes, not {}", wire.rest.size(), header.length);
  Message message = blank_message(header.type);
  std::visit(
      [&](auto& one) {
        wire(one);
        check_message(one);
      },
      message);
  if (!wire.rest.empty()) throw Error("a message has {} bytes too many", wire.rest.size());
  return message;
}

}  // namespace tt::share
