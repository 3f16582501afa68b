// Opening the port, and telling the user and their programs where it is.
#pragma once

#include <optional>

#include "app/common/service.hpp"
#include "core/files.hpp"
#include "interop/share/socket.hpp"

namespace tt::web {

struct Endpoint {
  static constexpr int usual_port = 8642;

  std::string address = "127.0.0.1";
  std::optional<int> port;  ///< Without one, the usual port or, if that is taken, a free one. 0 is a free one.
  std::vector<std::string> allowed_hosts;
};

/// Listens there, with a new token. Throws an `Error` that names the cause.
Service open_service(const Endpoint& endpoint);

/// How to reach it from another machine or, if that needs no tunnel, a warning.
std::string directions_to(const Service& service);

/// While it exists, `texeltap.serve()` finds the viewer by a locked file in the user's private folder.
class Advertisement {
 public:
  explicit Advertisement(const Service& service);
  Advertisement(const Advertisement&) = delete;
  Advertisement& operator=(const Advertisement&) = delete;
  ~Advertisement();

 private:
  Path file_;
  share::Descriptor lock_;
};

}  // namespace tt::web
