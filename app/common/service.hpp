#pragma once

#include <string>
#include <vector>

namespace tt {

/// The address and access rules of a served viewer. A restart passes them on unchanged, so that open pages reconnect.
struct Service {
  int listener = -1;  ///< The listening socket, which stays open for the life of the process.
  std::string url;    ///< The viewer's URL, without the token.
  std::string token;
  bool loopback_only = true;
  std::vector<std::string> allowed_hosts;  ///< The host names of proxies, in lower case and without ports.

  std::string url_with_token() const { return url + "#token=" + token; }
};

}  // namespace tt
