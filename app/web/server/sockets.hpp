// HTTP and WebSocket connections, through libwebsockets, on a thread of their own.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "app/web/server/http.hpp"

struct lws;
struct lws_context;
struct lws_vhost;

namespace tt::web {

using ConnectionId = std::uint64_t;

/// The WebSocket close codes that are final. The page reconnects after any other code.
enum class CloseCode : std::uint16_t { quit = 4000, not_admitted = 4001, refused = 4002 };

/// The server's connections. Any thread may call the methods, and none blocks on the network. Calls for a connection
/// that has closed are ignored.
class Sockets {
 public:
  static constexpr std::size_t max_connections = 64;
  static constexpr int seconds_to_be_admitted = 10;

  /// Callbacks that run on the socket thread. If `on_message` throws, the connection is closed with the error's text.
  struct Handlers {
    std::function<void(ConnectionId, std::string_view message, bool binary)> on_message;
    std::function<void(ConnectionId)> on_close;
  };

  /// Returns the next message of a long series, or nothing at its end. It is called on the socket thread.
  using Series = std::function<std::optional<std::string>()>;

  /// Throws an `Error` that names the package if libwebsockets is missing.
  Sockets(Service service, Handlers handlers);
  Sockets(const Sockets&) = delete;
  Sockets& operator=(const Sockets&) = delete;
  ~Sockets();

  /// Marks a connection as authenticated. Until then its messages must be short, it is closed after a timeout, and it
  /// is evicted for a newer connection when there are too many.
  void admit(ConnectionId id);

  void send(ConnectionId id, std::string message);

  /// Queues a series at low priority: its messages are sent only while no others are waiting.
  void send_series(ConnectionId id, Series series);

  void close(ConnectionId id, CloseCode code, const std::string& reason);

  /// Tells the pages that the viewer has quit, and ends the thread.
  void stop();

 private:
  struct Connection {
    ConnectionId id = 0;
    bool admitted = false;
    std::string incoming;
    std::deque<std::string> outgoing;
    std::deque<Series> series;
    std::optional<std::pair<CloseCode, std::string>> closing;

    bool has_output() const { return !outgoing.empty() || !series.empty() || closing; }
  };

  // These follow libwebsockets' return convention: -1 closes the connection.
  int on_event(lws* socket, int reason, std::string_view data);
  int answer(lws* socket, bool upgrades) const;
  int receive(lws* socket, std::string_view part);
  int write(lws* socket);
  void accept_one();
  bool make_room();
  void forget(lws* socket);
  void change(ConnectionId id, const std::function<void(Connection&)>& how);
  void run(const std::stop_token& stop);

  const Service service_;
  const Handlers handlers_;
  lws_context* context_ = nullptr;
  lws_vhost* host_ = nullptr;
  std::mutex mutex_;
  std::map<lws*, Connection> connections_;  ///< Only the socket thread adds or removes connections.
  ConnectionId last_id_ = 0;
  std::jthread thread_;
};

}  // namespace tt::web
