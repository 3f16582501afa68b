#pragma once

#include <string>
#include <vector>

namespace tt {

/// Where a served viewer is reached, and by whom. A restart hands it on unchanged, so that open pages come back.
struct Service {
  int listener = -1;  ///< The listening socket, which stays open for the life of the process.
  std::string url;    ///< Without the token.
  std::string token;
  bool loopback_only = true;
  std::vector<std::string> allowed_hosts;  ///< Names of proxies, in lower case and without ports.

  std::string url_with_token() const { return url + "#token=" + token; }
};

}  // namespace tt
