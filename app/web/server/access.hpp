// Access control for a served viewer. Anyone who is admitted can run code as the user who started it.
#pragma once

#include <optional>

#include "app/common/service.hpp"
#include "app/web/server/messages.hpp"

namespace tt::web {

/// Returns random hexadecimal digits from the operating system's random number generator.
std::string random_text(std::size_t digits = 32);

/// Returns the lower-case host without the port: "example.com" for "Example.com:8888", and "[::1]" for "[::1]:80".
std::string host_name(std::string_view authority);

/// Returns why a request with these headers is refused, or nothing if it is accepted. The `Host` check defeats DNS
/// rebinding. The `Origin` check keeps out scripts from other sites, including those on other ports of this machine.
std::optional<std::string> reason_to_refuse(const Service& service, std::string_view host,
                                            const std::optional<std::string>& origin);

/// Whether `hello` has the token or a valid ticket. A ticket is consumed by this call.
///
/// A notebook stores what it displays, so it gets a ticket instead of the token. A ticket is an empty file in the
/// user's private `tickets` folder, whose name admits one page within a minute.
bool admits(const Service& service, const Hello& hello);

}  // namespace tt::web
