// The answers to plain HTTP requests. None holds anything from the request.
#pragma once

#include <optional>
#include <string>

#include "app/common/service.hpp"

namespace tt::web {

struct Request {
  std::optional<std::string> path;  ///< Nothing unless the method is GET.
  std::string host;
  std::optional<std::string> origin;
  bool upgrades = false;  ///< To a WebSocket.
};

/// The whole response, or nothing if the request may become a WebSocket.
std::optional<std::string> respond(const Service& service, const Request& request);

}  // namespace tt::web
