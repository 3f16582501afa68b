// Who may use a served viewer. Whoever does can run code as its user.
#pragma once

#include <optional>

#include "app/common/service.hpp"
#include "app/web/server/messages.hpp"

namespace tt::web {

/// Hexadecimal digits from the kernel's generator.
std::string random_text(std::size_t digits = 32);

/// "example.com" for "Example.com:8888", and "[::1]" for "[::1]:80".
std::string host_name(std::string_view authority);

/// Why a request with these headers is refused, if it is. The check of `Host` defeats DNS rebinding, and that of
/// `Origin` keeps other sites' scripts out, those on this machine's other ports too.
std::optional<std::string> reason_to_refuse(const Service& service, std::string_view host,
                                            const std::optional<std::string>& origin);

/// Whether it has the token, or a ticket, which is then used up.
///
/// A notebook stores what it displays, so it gets a ticket in place of the token. That is an empty file in the user's
/// private `tickets` folder, whose name admits one page within a minute.
bool admits(const Service& service, const Hello& hello);

}  // namespace tt::web
