#include "app/web/server/messages.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace tt::web {
namespace {

using Json = nlohmann::json;

constexpr double farthest_pointer = 1e5;
constexpr double most_notches = 100;
constexpr int last_key = 511;

double number_in(const Json& message, const char* name, double least, double most) {
  const auto found = message.find(name);
  const double value = found == message.end() ? 0 : found->get<double>();
  if (value < least || value > most) throw Error("'{}' must be from {} to {}, not {}", name, least, most, value);
  return value;
}

int count_in(const Json& message, const char* name, int least, int most) {
  return static_cast<int>(number_in(message, name, least, most));
}

float offset_in(const Json& message, const char* name, double most) {
  return static_cast<float>(number_in(message, name, -most, most));
}

PageView view_in(const Json& message) {
  const Size size{count_in(message, "width", 1, max_window_side), count_in(message, "height", 1, max_window_side)};
  if (1LL * size.width * size.height > max_window_pixels)
    throw Error("a window has at most {} pixels, not {}x{}", max_window_pixels, size.width, size.height);
  return {size, static_cast<float>(number_in(message, "scale", 0.5, 4)), message.value("visible", true)};
}

PageMessage message_in(const Json& message) {
  const std::string type = message.at("type");
  const auto input = [&](const auto& event) {
    return Input{event, count_in(message, "modifiers", 0, 7), number_in(message, "time", 0, 1e15)};
  };
  if (type == "hello") return Hello{message.value("token", ""), message.value("ticket", "")};
  if (type == "view") return view_in(message);
  if (type == "pointer") {
    return input(Pointer{message.contains("x"), offset_in(message, "x", farthest_pointer),
                         offset_in(message, "y", farthest_pointer), count_in(message, "buttons", 0, 7)});
  }
  if (type == "wheel")
    return input(Wheel{offset_in(message, "x", most_notches), offset_in(message, "y", most_notches)});
  if (type == "key")
    return input(
        Keystroke{count_in(message, "key", 0, last_key), message.value("repeat", false), message.value("text", "")});
  if (type == "ack") return Acknowledgement{};
  if (type == "upload")
    return UploadStart{message.at("name"), static_cast<long long>(number_in(message, "size", 0, 1e15))};
  if (type == "drop") return Drop{};
  throw Error("a message has an unknown type");
}

}  // namespace

PageMessage parse_page_message(std::string_view text) try {
  const auto flat = [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    if (depth > 1) throw Error("a message cannot hold lists or objects");
    return true;
  };
  return message_in(Json::parse(text, flat));
} catch (const Json::exception&) {
  throw Error("a message is not the JSON object that its type calls for");
}

std::string server_message(const Json& header, std::string_view payload) {
  const std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string message;
  message.reserve(4 + text.size() + payload.size());
  for (int byte = 0; byte < 4; ++byte) message += static_cast<char>(text.size() >> (8 * byte));
  return message.append(text).append(payload);
}

}  // namespace tt::web
