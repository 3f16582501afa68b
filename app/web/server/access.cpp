#include "app/web/server/access.hpp"

#include <fmt/ranges.h>

#include <arpa/inet.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "interop/share/socket.hpp"

namespace tt::web {
namespace {

constexpr std::chrono::seconds ticket_life{60};

/// An address is safe whatever it is, as only a name can be made to point here by somebody else.
bool is_own_host(const Service& service, const std::string& name) {
  if (name == "localhost" || name == "[::1]") return true;
  in6_addr address{};
  if (inet_pton(AF_INET, name.c_str(), &address) == 1) return !service.loopback_only || name.starts_with("127.");
  return !service.loopback_only && name.starts_with('[') && name.ends_with(']') &&
         inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
}

bool equal_in_constant_time(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  volatile unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference = difference | (given[i] ^ secret[i]);
  return difference == 0;
}

bool redeem(const std::string& ticket) {
  if (ticket.size() != 32 || ticket.find_first_not_of("0123456789abcdef") != std::string::npos) return false;
  const Path file = share::meeting_folder() / "tickets" / ticket;
  std::error_code absent;
  const auto made = std::filesystem::last_write_time(file, absent);
  return std::filesystem::remove(file, absent) && std::filesystem::file_time_type::clock::now() - made < ticket_life;
}

}  // namespace

std::string random_text(std::size_t digits) {
  std::vector<unsigned char> bytes(digits / 2);
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Error("cannot get random numbers: {}", std::strerror(errno));
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string host_name(std::string_view authority) {
  const std::size_t colon = authority.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && authority.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
  return lowercase(has_port ? authority.substr(0, colon) : authority);
}

std::optional<std::string> reason_to_refuse(const Service& service, std::string_view host,
                                            const std::optional<std::string>& origin) {
  const auto is_proxy = [&](std::string_view authority) {
    return std::ranges::count(service.allowed_hosts, host_name(authority)) > 0;
  };
  if (!is_own_host(service, host_name(host)) && !is_proxy(host))
    return "This is not a host name of the viewer's. Behind a proxy, start it with --allow-host NAME.";
  if (!origin) return std::nullopt;
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (!origin->starts_with(scheme)) continue;
    const std::string authority = lowercase(origin->substr(scheme.size()));
    // A proxy may have put the viewer's own address into `Host`.
    if (authority == lowercase(host) || (is_proxy(authority) && !is_proxy(host))) return std::nullopt;
  }
  return "The request comes from a page of another origin. Behind a proxy, start the viewer with --allow-host NAME.";
}

bool admits(const Service& service, const Hello& hello) {
  return equal_in_constant_time(hello.token, service.token) || redeem(hello.ticket);
}

}  // namespace tt::web
