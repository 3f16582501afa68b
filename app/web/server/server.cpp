#include "app/web/server/server.hpp"

#include <nlohmann/json.hpp>

#include "app/common/clock.hpp"
#include "app/web/server/access.hpp"
#include "core/error.hpp"

namespace tt::web {
namespace {

constexpr std::size_t max_waiting_inputs = 4096;

std::string frame_message(const FrameStream::Update& update) {
  nlohmann::json patches = nlohmann::json::array();
  std::string payload;
  for (const auto& [region, lossy, bytes] : update.patches) {
    patches.push_back({{"x", region.x},
                       {"y", region.y},
                       {"width", region.width},
                       {"height", region.height},
                       {"type", lossy ? "image/jpeg" : "image/png"},
                       {"size", bytes.size()}});
    payload += bytes;
  }
  return server_message({{"type", "frame"},
                         {"width", update.size.width},
                         {"height", update.size.height},
                         {"exact", update.exact},
                         {"time", update.input_time},
                         {"patches", patches}},
                        payload);
}

std::string look_message(const PageLook& look) {
  return server_message({{"type", "look"}, {"title", look.title}, {"cursor", look.cursor}});
}

std::string welcome_message(const Service& service) {
  return server_message({{"type", "welcome"},
                         {"token", service.token},
                         {"maxSide", max_window_side},
                         {"maxPixels", max_window_pixels},
                         {"maxMessage", max_message_size}});
}

}  // namespace

Server::Server(const Service& service, std::function<void()> wake)
    : service_(service),
      wake_(std::move(wake)),
      sockets_(service, {std::bind_front(&Server::on_message, this), std::bind_front(&Server::on_close, this)}) {}

// That closes all pages, and so ends their streams while there still are sockets to send on.
Server::~Server() { sockets_.stop(); }

Server::Pages::iterator Server::leader() {
  return std::ranges::max_element(pages_, {}, [](const auto& entry) {
    const Page& page = entry.second;
    return std::pair(page.view && page.view->visible, page.last_use);
  });
}

Server::News Server::take_news() {
  const std::lock_guard lock(mutex_);
  News news = std::exchange(news_, {});
  news.has_pages = !pages_.empty();
  if (news.has_pages) news.view = leader()->second.view;
  if (news.view && !news.view->visible) news.view.reset();
  return news;
}

void Server::show(const Screen& screen) {
  const std::lock_guard lock(mutex_);
  for (const auto& [id, page] : pages_) {
    if (page.view && page.view->visible) page.stream->show(screen);
  }
}

void Server::set_look(const PageLook& look) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(look_, look) == look) return;
  for (const auto& [id, page] : pages_) sockets_.send(id, look_message(look));
}

void Server::copy(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (!pages_.empty()) sockets_.send(leader()->first, server_message({{"type", "copy"}, {"text", text}}));
}

void Server::download(const Path& file) {
  const auto source = std::make_shared<std::ifstream>(file, std::ios::binary);
  const auto next_part = [source, name = file.filename().string()]() -> std::optional<std::string> {
    if (!source->good()) return std::nullopt;
    std::string part(1 << 16, '\0');
    part.resize(source->read(part.data(), std::ssize(part)).gcount());
    if (source->bad()) throw Error("cannot read {}", name);
    return server_message({{"type", "download"}, {"name", name}, {"last", source->eof()}}, part);
  };
  const std::lock_guard lock(mutex_);
  if (!pages_.empty()) sockets_.send_series(leader()->first, next_part);
}

void Server::on_message(ConnectionId id, std::string_view bytes, bool binary) {
  const auto found = pages_.find(id);
  if (found == pages_.end()) {
    greet(id, parse_page_message(bytes));
    return;
  }
  Page& page = found->second;
  if (binary) {
    upload(id, page, [&](Uploads& uploads) { uploads.append(bytes); });
    sockets_.send(id, server_message({{"type", "stored"}, {"size", bytes.size()}}));
    return;
  }
  const PageMessage message = parse_page_message(bytes);
  if (const auto* const input = std::get_if<Input>(&message)) take_input(page, *input);
  if (const auto* const view = std::get_if<PageView>(&message)) take_view(id, page, *view);
  if (std::holds_alternative<Acknowledgement>(message) && page.stream) page.stream->acknowledge();
  if (const auto* const file = std::get_if<UploadStart>(&message))
    upload(id, page, [&](Uploads& uploads) { uploads.start(*file); });
  if (std::holds_alternative<Drop>(message)) take_drop(id, page);
}

void Server::greet(ConnectionId id, const PageMessage& message) {
  const auto* const hello = std::get_if<Hello>(&message);
  if (hello == nullptr || !admits(service_, *hello)) {
    sockets_.close(id, CloseCode::not_admitted, "The token is not this viewer's.");
    return;
  }
  if (pages_.size() == max_pages) throw Error("The viewer is open in {} pages already. Close one.", max_pages);
  const std::lock_guard lock(mutex_);
  pages_[id].welcomed_at = steady_seconds();
  sockets_.admit(id);
  sockets_.send(id, welcome_message(service_));
  sockets_.send(id, look_message(look_));
}

void Server::take_view(ConnectionId id, Page& page, const PageView& view) {
  const std::lock_guard lock(mutex_);
  if (!page.stream) {
    const auto send = [this, id](const FrameStream::Update& update) { sockets_.send(id, frame_message(update)); };
    const auto fail = [this, id](const std::string& cause) { sockets_.close(id, CloseCode::refused, cause); };
    // A page answers the welcome with its view, which times the round trip.
    page.stream = std::make_unique<FrameStream>(steady_seconds() - page.welcomed_at, FrameStream::Outlets{send, fail});
  }
  page.view = view;
  page.last_use = ++uses_;
  news_.wants_screen = true;
  wake_();
}

void Server::take_input(Page& page, const Input& input) {
  const std::lock_guard lock(mutex_);
  if (news_.inputs.size() == max_waiting_inputs) throw Error("The page sends input faster than the viewer takes it.");
  // A pointer that only passes over another page must not resize the window.
  const auto* const pointer = std::get_if<Pointer>(&input.event);
  if (pointer == nullptr || pointer->buttons != 0) page.last_use = ++uses_;
  news_.inputs.push_back(input);
  wake_();
}

void Server::upload(ConnectionId id, Page& page, const std::function<void(Uploads&)>& step) try {
  if (page.drop_failed) return;
  if (!page.uploads) page.uploads = std::make_unique<Uploads>();
  step(*page.uploads);
} catch (const std::exception& error) {
  page.uploads.reset();
  page.drop_failed = true;
  sockets_.send(id, server_message({{"type", "refused"}, {"text", message_of(error)}}));
}

void Server::take_drop(ConnectionId id, Page& page) {
  std::vector<Path> files;
  if (page.uploads) upload(id, page, [&](Uploads& uploads) { files = uploads.take(); });
  page.uploads.reset();
  page.drop_failed = false;
  const std::lock_guard lock(mutex_);
  if (!files.empty()) news_.drops.push_back(files);
  wake_();
}

void Server::on_close(ConnectionId id) {
  std::unique_lock lock(mutex_);
  const bool led = !pages_.empty() && leader()->first == id;
  const auto gone = pages_.extract(id);
  if (led) news_.inputs.push_back({Pointer{}});  // Its buttons and modifiers are let go.
  lock.unlock();
  if (gone) wake_();
}

}  // namespace tt::web
