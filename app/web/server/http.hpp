// Responses to plain HTTP requests. No response echoes anything from the request.
#pragma once

#include <optional>
#include <string>

#include "app/common/service.hpp"

namespace tt::web {

struct Request {
  std::optional<std::string> path;  ///< Unset unless the method is GET.
  std::string host;
  std::optional<std::string> origin;
  bool upgrades = false;  ///< Whether the request asks to upgrade to a WebSocket.
};

/// Returns the complete HTTP response, or nothing if the request may be upgraded to a WebSocket.
std::optional<std::string> respond(const Service& service, const Request& request);

}  // namespace tt::web
