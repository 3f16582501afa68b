#include "app/web/served.hpp"

#include <csignal>

#include "app/common/report.hpp"
#include "app/host/offscreen.hpp"
#include "app/web/page_input.hpp"
#include "app/web/server/listener.hpp"
#include "app/web/server/server.hpp"

namespace tt::web {
namespace {

/// No monitor paces the frames, so these do. Input is answered sooner than playback is.
constexpr double seconds_per_frame = 1.0 / 60;
constexpr double seconds_per_frame_on_input = 0.004;
constexpr double seconds_per_unwatched_frame = 0.1;

/// A program in `pause` goes on once no page has been open for this long, which outlasts a reload or a short outage.
constexpr double seconds_until_deserted = 10;

class Served final : public OffscreenHost {
 public:
  Served(const SessionOptions& options, const Handover& start, const Service& service)
      : OffscreenHost(options, start, std::nullopt),
        service_(service),
        restarted_(!start.guilty.empty()),
        server_(std::make_unique<Server>(service, [this] { wake(); })) {
    std::signal(SIGPIPE, SIG_IGN);  // Whoever read the URL may have closed the pipe.
  }

  void offer(const Path& file) override {
    if (server_) server_->download(file);
  }

 protected:
  void on_start() override {
    advertisement_.emplace(service_);
    if (restarted_) return;
    report_note(directions_to(service_));
    fmt::print("{}\n", service_.url_with_token());
    std::fflush(stdout);
  }

  void on_end() override {
    advertisement_.reset();
    server_.reset();
  }

  bool wait_for_input(std::optional<double> seconds) override {
    if (program_waits_ && !has_pages_) seconds = std::min(seconds.value_or(1), 1.0);
    sleep(seconds);
    bool news = take_news();
    while (time_until_frame() > 0) {
      sleep(time_until_frame());
      news = take_news() || news;
    }
    last_frame_ = now();
    return news || input_.pending();
  }

  bool has_queued_input() const override { return input_.pending(); }

  std::vector<Command> take_commands(const Status& status) override {
    program_waits_ =
        std::ranges::any_of(status.programs, [](const share::Program& program) { return program.pause != 0; });
    if (program_waits_ && !has_pages_ && now() - last_page_ > seconds_until_deserted)
      commands_.emplace_back(request::Continue{});
    return std::exchange(commands_, {});
  }

  void pass_on_input(ui::Context& context) override {
    OffscreenHost::pass_on_input(context);
    input_.pass_on(context);
  }

  bool hidden() const override { return !view_; }

  void present(const std::string& title) override {
    server_->set_look({title, PageInput::cursor()});
    if (const auto text = input_.take_copied()) server_->copy(*text);
    view_ ? server_->show(read_screen()) : glFlush();
  }

 private:
  double time_until_frame() const {
    const double usual = view_ ? seconds_per_frame : seconds_per_unwatched_frame;
    return last_frame_ + (input_.pending() ? seconds_per_frame_on_input : usual) - now();
  }

  /// Returns whether the window has to be drawn for it.
  bool take_news() {
    Server::News news = server_->take_news();
    input_.add(news.inputs);
    for (std::vector<Path>& files : news.drops) commands_.emplace_back(request::Drop{std::move(files), true});
    if (std::exchange(has_pages_, news.has_pages) || has_pages_) last_page_ = now();
    const bool changed = std::exchange(view_, news.view) != news.view;
    if (changed && view_) follow(*view_);
    return changed || news.wants_screen;
  }

  void follow(const PageView& view) try {
    if (std::exchange(scale_, view.scale) != view.scale) Gui::set_scale(view.scale);
    if (view.size != size()) resize(view.size);
  } catch (const Error& error) {
    notify(fmt::format("The window cannot fill the page: {}", error.what()), Tone::error);
  }

  Screen read_screen() {
    const Frame frame = Frame::allocate({size().width, size().height, {Sample::u8, 3}});
    ImageView view = frame.view();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels(0, 0, size().width, size().height, GL_RGBA, GL_UNSIGNED_BYTE, view.data);
    view.data = view.row<unsigned char>(size().height - 1);  // A window's first row is its bottom one.
    view.pitch = -view.pitch;
    return {view, frame.owner, input_.time()};
  }

  const Service service_;
  const bool restarted_;
  PageInput input_;
  std::vector<Command> commands_;
  std::optional<PageView> view_;
  float scale_ = 1;
  bool has_pages_ = false;
  bool program_waits_ = false;
  double last_page_ = now();
  double last_frame_ = 0;
  std::unique_ptr<Server> server_;
  std::optional<Advertisement> advertisement_;
};

}  // namespace

std::unique_ptr<GuiHost> make_served_host(const SessionOptions& options, const Handover& start,
                                          const Service& service) {
  return std::make_unique<Served>(options, start, service);
}

}  // namespace tt::web
