#pragma once

#include "app/web/server/sockets.hpp"
#include "app/web/server/uploads.hpp"
#include "app/web/stream/frame_stream.hpp"

namespace tt::web {

/// What the page shows beside the window's pixels.
struct PageLook {
  std::string title;
  std::string cursor;  ///< As CSS names it.

  bool operator==(const PageLook&) const = default;
};

/// Serves one window to the pages that have its token. All see the same, at the size of the page that was used last.
/// The window's thread calls its methods, and none of them waits for a page.
class Server {
 public:
  static constexpr std::size_t max_pages = 8;

  /// What the pages have done since the window last asked.
  struct News {
    std::vector<Input> inputs;
    std::vector<std::vector<Path>> drops;
    std::optional<PageView> view;  ///< The one to draw for. Nothing if no page is visible.
    bool has_pages = false;
    bool wants_screen = false;  ///< A page has come, or has become visible.
  };

  /// `wake` is called, on another thread, when there is news.
  Server(const Service& service, std::function<void()> wake);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  News take_news();
  void show(const Screen& screen);
  void set_look(const PageLook& look);

  /// These two go to the page that was used last.
  void copy(const std::string& text);
  void download(const Path& file);

 private:
  struct Page {
    double welcomed_at = 0;
    std::optional<PageView> view;
    std::uint64_t last_use = 0;
    std::unique_ptr<FrameStream> stream;  ///< From its first view on.
    std::unique_ptr<Uploads> uploads;     ///< Only the sockets' thread touches these two.
    bool drop_failed = false;             ///< The rest of that drop is ignored.
  };
  using Pages = std::map<ConnectionId, Page>;

  // On the sockets' thread.
  void on_message(ConnectionId id, std::string_view bytes, bool binary);
  void on_close(ConnectionId id);
  void greet(ConnectionId id, const PageMessage& message);
  void take_view(ConnectionId id, Page& page, const PageView& view);
  void take_input(Page& page, const Input& input);
  void take_drop(ConnectionId id, Page& page);
  void upload(ConnectionId id, Page& page, const std::function<void(Uploads&)>& step);

  /// The visible page that was used last or, if none is visible, any that was. The lock must be held.
  Pages::iterator leader();

  const Service service_;
  const std::function<void()> wake_;
  std::mutex mutex_;
  Pages pages_;  ///< Only the sockets' thread adds or removes one.
  std::uint64_t uses_ = 0;
  News news_;
  PageLook look_;
  Sockets sockets_;
};

}  // namespace tt::web
