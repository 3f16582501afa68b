#include "app/web/server/listener.hpp"

#include <netdb.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "app/web/server/access.hpp"
#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt::web {
namespace {

/// Gives -1, with the cause in `errno`, if it cannot.
int listen_at(const std::string& address, int port) {
  const addrinfo wanted{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  Handle<addrinfo*, freeaddrinfo> found;
  if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &wanted, found.out()) != 0)
    throw UsageError("--listen takes an IP address, such as 0.0.0.0, not '{}'", address);
  const int listener = socket(found.get()->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  const int yes = 1;
  if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) == 0 &&
      bind(listener, found.get()->ai_addr, found.get()->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
    return listener;
  const int cause = errno;
  close(listener);
  errno = cause;
  return -1;
}

struct Bound {
  std::string host;  ///< As in a URL.
  std::string port;
};

Bound bound_to(int listener) {
  sockaddr_storage address{};
  socklen_t size = sizeof(address);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
  getnameinfo(reinterpret_cast<sockaddr*>(&address), size, host.data(), host.size(), port.data(), port.size(),
              NI_NUMERICHOST | NI_NUMERICSERV);
  return {address.ss_family == AF_INET6 ? fmt::format("[{}]", host.data()) : host.data(), port.data()};
}

std::string machine_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

Service open_service(const Endpoint& endpoint) {
  const std::string address = endpoint.address == "localhost" ? "127.0.0.1" : endpoint.address;
  const int port = endpoint.port.value_or(Endpoint::usual_port);
  if (port < 0 || port > 65535) throw UsageError("--port is from 0 to 65535, not {}", port);
  int listener = listen_at(address, port);
  if (listener < 0 && errno == EADDRINUSE && !endpoint.port) listener = listen_at(address, 0);
  if (listener < 0) {
    throw Error("cannot listen on port {} of {}: {}{}", port, address, std::strerror(errno),
                errno == EADDRINUSE ? "; --port 0 takes a free one" : "");
  }
  const Bound bound = bound_to(listener);
  const bool everywhere = bound.host == "0.0.0.0" || bound.host == "[::]";
  Service service{listener, fmt::format("http://{}:{}/", everywhere ? "127.0.0.1" : bound.host, bound.port),
                  random_text(), bound.host.starts_with("127.") || bound.host == "[::1]"};
  std::ranges::transform(endpoint.allowed_hosts, std::back_inserter(service.allowed_hosts), host_name);
  if (!service.loopback_only) service.allowed_hosts.push_back(host_name(machine_name()));
  return service;
}

std::string directions_to(const Service& service) {
  const auto [host, port] = bound_to(service.listener);
  if (!service.loopback_only) {
    return fmt::format(
        "warning: traffic to {}:{} is not encrypted, and whoever reads the token from it can run code as you", host,
        port);
  }
  const passwd* const user = getpwuid(geteuid());
  return fmt::format("from another machine, first run: ssh -N -L {0}:{1}:{0} {2}{3}", port, host,
                     user != nullptr ? fmt::format("{}@", user->pw_name) : "", machine_name());
}

Advertisement::Advertisement(const Service& service)
    : file_(share::meeting_folder() / fmt::format("served-{}", getpid())) {
  write_file(file_, service.url_with_token());
  lock_ = share::try_lock(file_);
}

Advertisement::~Advertisement() { unlink(file_.c_str()); }

}  // namespace tt::web
