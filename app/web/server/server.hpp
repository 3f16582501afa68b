#pragma once

#include "app/web/server/sockets.hpp"
#include "app/web/server/uploads.hpp"
#include "app/web/stream/frame_stream.hpp"

namespace tt::web {

/// What the page shows in addition to the window's pixels.
struct PageLook {
  std::string title;
  std::string cursor;  ///< The CSS name of the mouse cursor.

  bool operator==(const PageLook&) const = default;
};

/// Serves one window to the browser pages that have its token. All pages see the same image, at the size of the most
/// recently used page. The window's thread calls the methods, and none of them blocks on a page.
class Server {
 public:
  static constexpr std::size_t max_pages = 8;

  /// What the pages have done since the window last asked.
  struct News {
    std::vector<Input> inputs;
    std::vector<std::vector<Path>> drops;
    std::optional<PageView> view;  ///< The viewport to render for. Unset if no page is visible.
    bool has_pages = false;
    bool wants_screen = false;  ///< Whether a page has connected or become visible.
  };

  /// `wake` is called, on another thread, when there is news.
  Server(const Service& service, std::function<void()> wake);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  News take_news();
  void show(const Screen& screen);
  void set_look(const PageLook& look);

  /// `copy` and `download` go to the most recently used page.
  void copy(const std::string& text);
  void download(const Path& file);

 private:
  struct Page {
    double welcomed_at = 0;
    std::optional<PageView> view;
    std::uint64_t last_use = 0;
    std::unique_ptr<FrameStream> stream;  ///< Created when the page first reports its view.
    std::unique_ptr<Uploads> uploads;     ///< Only the socket thread touches this and `drop_failed`.
    bool drop_failed = false;             ///< If set, the rest of the current drop is ignored.
  };
  using Pages = std::map<ConnectionId, Page>;

  // These methods run on the socket thread.
  void on_message(ConnectionId id, std::string_view bytes, bool binary);
  void on_close(ConnectionId id);
  void greet(ConnectionId id, const PageMessage& message);
  void take_view(ConnectionId id, Page& page, const PageView& view);
  void take_input(Page& page, const Input& input);
  void take_drop(ConnectionId id, Page& page);
  void upload(ConnectionId id, Page& page, const std::function<void(Uploads&)>& step);

  /// Returns the most recently used visible page or, if none is visible, any page that was. The caller must hold
  /// `mutex_`.
  Pages::iterator leader();

  const Service service_;
  const std::function<void()> wake_;
  std::mutex mutex_;
  Pages pages_;  ///< Only the socket thread adds or removes pages.
  std::uint64_t uses_ = 0;
  News news_;
  PageLook look_;
  Sockets sockets_;
};

}  // namespace tt::web
