// Opening the port, and telling the user and their programs where it is.
#pragma once

#include <optional>

#include "app/common/service.hpp"
#include "core/platform/files.hpp"
#include "interop/share/socket.hpp"

namespace tt::web {

struct Endpoint {
  static constexpr int usual_port = 8642;

  std::string address = "127.0.0.1";
  /// If unset, `usual_port` is used, or any free port if that is taken. 0 selects any free port.
  std::optional<int> port;
  std::vector<std::string> allowed_hosts;
};

/// Starts listening on `endpoint`, with a new token. On failure it throws an `Error` that names the cause.
Service open_service(const Endpoint& endpoint);

/// Returns instructions for reaching the viewer from another machine or, if that needs no tunnel, a warning.
std::string directions_to(const Service& service);

/// A locked file in the user's private folder, through which `texeltap.serve()` finds the viewer while this object
/// exists.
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
