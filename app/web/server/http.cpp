#include "app/web/server/http.hpp"

#include "app/web/server/access.hpp"
#include "core/embedded.hpp"

namespace tt::web {
namespace {

std::string response(std::string_view status, std::string_view body, std::string_view type = "text/plain",
                     std::string_view allowed = "") {
  return fmt::format(
      "HTTP/1.1 {}\r\n"
      "Content-Type: {}; charset=utf-8\r\n"
      "Content-Length: {}\r\n"
      "Content-Security-Policy: default-src 'none'; base-uri 'none'; form-action 'none'{}\r\n"
      "Referrer-Policy: no-referrer\r\n"
      "X-Content-Type-Options: nosniff\r\n"
      "Cache-Control: no-store\r\n"
      "Connection: close\r\n"
      "\r\n{}",
      status, type, body.size(), allowed, body);
}

/// The style and the scripts go into the page, so that it is the only resource.
std::string page_response() {
  const std::string nonce = random_text();
  std::string script = "'use strict';\n";
  for (const char* const part : {"link", "screen", "input", "files", "main"})
    script += embedded(fmt::format("app/web/page/{}.js", part));
  const std::string page =
      fmt::format(fmt::runtime(embedded("app/web/page/index.html")), fmt::arg("nonce", nonce),
                  fmt::arg("style", embedded("app/web/page/style.css")), fmt::arg("script", script));
  return response(
      "200 OK", page, "text/html",
      fmt::format("; script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self'; img-src data:", nonce));
}

}  // namespace

std::optional<std::string> respond(const Service& service, const Request& request) {
  if (const auto reason = reason_to_refuse(service, request.host, request.origin))
    return response("403 Forbidden", *reason);
  if (request.upgrades && request.path == "/socket") return std::nullopt;
  if (!request.upgrades && request.path == "/") return page_response();
  return response("404 Not Found", "The viewer has one page, at /.");
}

}  // namespace tt::web
