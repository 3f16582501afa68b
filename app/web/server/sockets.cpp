#include "app/web/server/sockets.hpp"

#include <fcntl.h>
#include <libwebsockets.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <array>

#include "app/web/server/messages.hpp"
#include "core/platform/late_library.hpp"

#define TT_LWS(function) TT_LATE(websockets, function)

namespace tt::web {
namespace {

constexpr const char* protocol_name = "texeltap";
constexpr std::size_t max_queued_messages = 256;
constexpr std::size_t max_reason_size = 120;

/// Pings keep proxies from closing an idle link, and find one that has died.
constexpr lws_retry_bo_t keep_alive{.secs_since_valid_ping = 25, .secs_since_valid_hangup = 90};

const LateLibrary& websockets() {
  static const LateLibrary library("texeltap serve", TEXELTAP_LIBWEBSOCKETS);
  return library;
}

std::optional<std::string> header_of(lws* socket, lws_token_indexes name) {
  const int length = TT_LWS(lws_hdr_total_length)(socket, name);
  if (length <= 0) return std::nullopt;
  std::string text(length + 1, '\0');
  text.resize(std::max(TT_LWS(lws_hdr_copy)(socket, text.data(), length + 1, name), 0));
  return text;
}

/// libwebsockets keeps what the socket cannot take yet, and needs room for its own header before the bytes.
bool write_whole(lws* socket, std::string bytes, lws_write_protocol kind) {
  bytes.insert(0, LWS_PRE, '\0');
  auto* const start = reinterpret_cast<unsigned char*>(bytes.data()) + LWS_PRE;
  return TT_LWS(lws_write)(socket, start, bytes.size() - LWS_PRE, kind) >= 0;
}

int close_with(lws* socket, CloseCode code, std::string reason) {
  reason.resize(std::min(reason.size(), max_reason_size));
  std::ranges::replace_if(reason, [](unsigned char byte) { return byte > 127; }, '?');  // It must stay valid UTF-8.
  TT_LWS(lws_close_reason)
  (socket, static_cast<lws_close_status>(code), reinterpret_cast<unsigned char*>(reason.data()), reason.size());
  return -1;
}

/// Frames must not wait for more data, nor behind megabytes of a download.
void tune_for_latency(int socket) {
  const int yes = 1;
  const int most_unsent = 1 << 18;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof(yes));
  setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof(most_unsent));
}

}  // namespace

Sockets::Sockets(Service service, Handlers handlers) : service_(std::move(service)), handlers_(std::move(handlers)) {
  constexpr auto callback = [](lws* socket, lws_callback_reasons reason, void* /*user*/, void* data, std::size_t size) {
    auto& self = *static_cast<Sockets*>(TT_LWS(lws_context_user)(TT_LWS(lws_get_context)(socket)));
    try {
      return self.on_event(socket, reason, {static_cast<const char*>(data), data != nullptr ? size : 0});
    } catch (const std::exception&) {
      return -1;
    }
  };
  static const std::array<lws_protocols, 2> protocols{
      {{.name = protocol_name, .callback = callback, .rx_buffer_size = 1 << 16, .tx_packet_size = 1 << 20}}};

  lws_context_creation_info settings{};
  settings.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
  settings.port = CONTEXT_PORT_NO_LISTEN_SERVER;  // The listener is ours, so that a restart can keep it.
  settings.protocols = protocols.data();
  settings.user = this;
  settings.uid = settings.gid = -1;
  settings.fd_limit_per_thread = 2 * max_connections;
  settings.max_http_header_data = 1 << 15;  // A host's other ports share their cookies with this one.
  settings.timeout_secs = seconds_to_be_admitted;
  settings.retry_and_idle_policy = &keep_alive;
  TT_LWS(lws_set_log_level)(0, nullptr);
  context_ = TT_LWS(lws_create_context)(&settings);
  if (context_ == nullptr) throw Error("libwebsockets could not start");
  host_ = TT_LWS(lws_create_vhost)(context_, &settings);
  const lws_sock_file_fd_type listener{fcntl(service_.listener, F_DUPFD_CLOEXEC, 0)};
  if (host_ == nullptr ||
      TT_LWS(lws_adopt_descriptor_vhost)(host_, LWS_ADOPT_RAW_FILE_DESC, listener, protocol_name, nullptr) == nullptr) {
    TT_LWS(lws_context_destroy)(context_);
    throw Error("libwebsockets could not take the listening socket");
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

Sockets::~Sockets() {
  stop();
  TT_LWS(lws_context_destroy)(context_);
}

void Sockets::stop() {
  if (!thread_.joinable()) return;
  thread_.request_stop();
  TT_LWS(lws_cancel_service)(context_);
  thread_.join();
}

void Sockets::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) TT_LWS(lws_service)(context_, 0);
  for (const auto& [socket, connection] : connections_) close(connection.id, CloseCode::quit, "The viewer has quit.");
  const auto has_pages = [&] {
    return std::ranges::any_of(connections_, [](const auto& entry) { return entry.second.admitted; });
  };
  for (int tries = 0; tries < 100 && has_pages(); ++tries) {
    TT_LWS(lws_service)(context_, -1);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  while (!connections_.empty()) forget(connections_.begin()->first);
}

int Sockets::on_event(lws* socket, int reason, std::string_view data) {
  switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE: accept_one(); return 0;
    case LWS_CALLBACK_HTTP: return answer(socket, false);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return answer(socket, true);
    case LWS_CALLBACK_ESTABLISHED:
      TT_LWS(lws_set_timer_usecs)(socket, seconds_to_be_admitted * LWS_US_PER_SEC);
      return 0;
    case LWS_CALLBACK_TIMER: return connections_.at(socket).admitted ? 0 : -1;
    case LWS_CALLBACK_RECEIVE: return receive(socket, data);
    case LWS_CALLBACK_SERVER_WRITEABLE: return write(socket);
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY: forget(socket); return 0;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED: {
      const std::lock_guard lock(mutex_);
      for (const auto& [other, connection] : connections_) {
        if (connection.has_output()) TT_LWS(lws_callback_on_writable)(other);
      }
      return 0;
    }
    default: return 0;
  }
}

void Sockets::accept_one() {
  const int accepted = accept4(service_.listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (accepted < 0) return;
  if (!make_room()) {
    ::close(accepted);
    return;
  }
  tune_for_latency(accepted);
  lws* const socket = TT_LWS(lws_adopt_socket_vhost)(host_, accepted);
  const std::lock_guard lock(mutex_);
  if (socket != nullptr) connections_[socket] = {++last_id_};
}

/// The oldest stranger goes, so that silent connections cannot lock the user out.
bool Sockets::make_room() {
  if (connections_.size() < max_connections) return true;
  const auto oldest = std::ranges::min_element(
      connections_, {}, [](const auto& entry) { return std::pair(entry.second.admitted, entry.second.id); });
  if (oldest->second.admitted) return false;
  TT_LWS(lws_set_timeout)(oldest->first, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
  return true;
}

void Sockets::forget(lws* socket) {
  std::unique_lock lock(mutex_);
  const auto gone = connections_.extract(socket);
  lock.unlock();
  if (gone) handlers_.on_close(gone.mapped().id);
}

int Sockets::answer(lws* socket, bool upgrades) const {
  const auto response =
      respond(service_, {header_of(socket, WSI_TOKEN_GET_URI), header_of(socket, WSI_TOKEN_HOST).value_or(""),
                         header_of(socket, WSI_TOKEN_ORIGIN), upgrades});
  if (!response) return 0;
  write_whole(socket, *response, LWS_WRITE_HTTP_HEADERS);
  return -1;
}

int Sockets::receive(lws* socket, std::string_view part) try {
  std::unique_lock lock(mutex_);
  Connection& connection = connections_.at(socket);
  if (connection.closing) return 0;
  lock.unlock();
  const std::size_t limit = connection.admitted ? max_message_size : max_hello_size;
  if (connection.incoming.size() + part.size() + TT_LWS(lws_remaining_packet_payload)(socket) > limit)
    throw Error("a message is longer than {} bytes", limit);
  connection.incoming += part;
  if (TT_LWS(lws_is_final_fragment)(socket) != 0)
    handlers_.on_message(connection.id, std::exchange(connection.incoming, {}),
                         TT_LWS(lws_frame_is_binary)(socket) != 0);
  return 0;
} catch (const std::exception& error) {
  return close_with(socket, CloseCode::refused, message_of(error));
}

int Sockets::write(lws* socket) {
  std::unique_lock lock(mutex_);
  Connection& connection = connections_.at(socket);
  if (connection.closing) return close_with(socket, connection.closing->first, connection.closing->second);
  if (!connection.has_output()) return 0;
  std::optional<std::string> message;
  if (!connection.outgoing.empty()) {
    message = std::move(connection.outgoing.front());
    connection.outgoing.pop_front();
  } else {
    const Series& series = connection.series.front();
    lock.unlock();
    message = series();
    lock.lock();
    if (!message) connection.series.pop_front();
  }
  if (connection.has_output()) TT_LWS(lws_callback_on_writable)(socket);
  lock.unlock();
  return !message || write_whole(socket, std::move(*message), LWS_WRITE_BINARY) ? 0 : -1;
}

void Sockets::change(ConnectionId id, const std::function<void(Connection&)>& how) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(connections_, id, [](const auto& entry) { return entry.second.id; });
  if (found == connections_.end()) return;
  how(found->second);
  TT_LWS(lws_cancel_service)(context_);
}

void Sockets::admit(ConnectionId id) {
  change(id, [](Connection& connection) { connection.admitted = true; });
}

void Sockets::send(ConnectionId id, std::string message) {
  change(id, [&](Connection& connection) {
    if (connection.outgoing.size() < max_queued_messages) {
      connection.outgoing.push_back(std::move(message));
    } else {
      connection.closing = {CloseCode::refused, "The page does not read what it is sent."};
    }
  });
}

void Sockets::send_series(ConnectionId id, Series series) {
  change(id, [&](Connection& connection) { connection.series.push_back(std::move(series)); });
}

void Sockets::close(ConnectionId id, CloseCode code, const std::string& reason) {
  change(id, [&](Connection& connection) { connection.closing = {code, reason}; });
}

}  // namespace tt::web
