#include <sys/mman.h>
#include <unistd.h>
#include <xcb/composite.h>
#include <xcb/shm.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "core/error.hpp"
#include "media/capture/x11_display.hpp"

namespace tt {
namespace {

using Clock = std::chrono::steady_clock;
using ScreenPixel = std::uint32_t;

constexpr ScreenPixel mask_colour = 0xFF303030;

/// Memory that the X server copies pixels into.
class SharedPixels {
 public:
  SharedPixels(const x11::Display& display, Size size) : size(size), display_(display) {
    const int file = memfd_create("texeltap-capture", MFD_CLOEXEC);
    if (ftruncate(file, static_cast<off_t>(bytes_)) == 0)
      memory_ = mmap(nullptr, bytes_, PROT_READ, MAP_SHARED, file, 0);
    // XCB closes the file.
    if (!display.succeeds(xcb_shm_attach_fd_checked(display.get(), segment_, file, 0)) || memory_ == MAP_FAILED) {
      munmap(memory_, bytes_);
      throw Error(
          "the display cannot share memory with this program, so it cannot be captured; is it on another machine?");
    }
  }
  SharedPixels(const SharedPixels&) = delete;
  SharedPixels& operator=(const SharedPixels&) = delete;
  ~SharedPixels() {
    xcb_shm_detach(display_.get(), segment_);
    munmap(memory_, bytes_);
  }

  /// Nothing if the drawable has gone, or no longer covers that place.
  std::optional<Frame> read(xcb_drawable_t from, int x, int y) const {
    const auto reply = display_.ask(xcb_shm_get_image, xcb_shm_get_image_reply, from, x, y, size.width, size.height,
                                    ~0U, XCB_IMAGE_FORMAT_Z_PIXMAP, segment_, 0);
    if (!reply) return std::nullopt;
    if (reply->depth != 24 && reply->depth != 32)
      throw Error("capture needs a display of 24 bits, and this has {}", reply->depth);
    Frame frame = Frame::allocate({size.width, size.height, {Sample::u8, 3}});
    // From blue, green, red and an undefined byte.
    std::ranges::transform(
        std::span(static_cast<const ScreenPixel*>(memory_), frame.desc.pixels()), frame.view().row<ScreenPixel>(0),
        [](ScreenPixel p) { return 0xFF000000U | (p & 0xFF) << 16 | (p & 0xFF00) | (p >> 16 & 0xFF); });
    return frame;
  }

  const Size size;

 private:
  const x11::Display& display_;
  std::size_t bytes_ = sizeof(ScreenPixel) * size.width * size.height;
  xcb_shm_seg_t segment_ = xcb_generate_id(display_.get());
  void* memory_ = MAP_FAILED;
};

class Capture final : public FrameStream {
 public:
  Capture(const CaptureTarget& target, double rate) : target_(target) {
    motion = {.format = target.window ? "window" : "screen", .live = true, .rate = rate};
    if (!display_.has_extension("MIT-SHM")) throw Error("the display lacks MIT-SHM, which capture needs");
    if (target.window) {
      redirect(*target.window);
    } else {
      display_.need_readable_screen();
      std::ranges::copy_if(display_.windows(), std::back_inserter(ours_),
                           [&](auto window) { return display_.is_ours(window); });
    }
  }

  bool ready() override { return Clock::now() >= due_; }

 private:
  /// The server then keeps the window's pixels apart, also where it is covered.
  void redirect(xcb_window_t window) const {
    if (!display_.has_extension("Composite")) throw Error("the display lacks Composite, which window:ID needs");
    if (display_.is_ours(window)) throw Error("window {:#x} is texeltap's own", window);
    display_.ask(xcb_composite_query_version, xcb_composite_query_version_reply, 0, 4);
    if (!display_.succeeds(
            xcb_composite_redirect_window_checked(display_.get(), window, XCB_COMPOSITE_REDIRECT_AUTOMATIC)))
      throw Error("there is no window {:#x} to capture; xwininfo gives a window's id", window);
  }

  std::optional<TimedFrame> read(const std::stop_token& stop) override {
    const std::chrono::duration<double> interval(1 / motion.rate);
    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any().wait_until(lock, stop, due_, [] { return false; });
    const Clock::time_point now = Clock::now();
    if (!last_.owner) started_ = due_ = now;
    due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(interval), now);

    const auto geometry =
        display_.ask(xcb_get_geometry, xcb_get_geometry_reply, target_.window.value_or(display_.root()));
    if (!geometry) {
      read_error = target_.window ? "the captured window has been closed" : "the captured display has gone";
      return std::nullopt;
    }
    // A window that is minimised, or changing its size just now, keeps its last picture.
    last_ = (target_.window ? read_window(*target_.window, *geometry) : read_screen(*geometry)).value_or(last_);
    if (!last_.owner) throw Error("the {} cannot be captured while it is not shown", motion.format);
    return TimedFrame{last_, std::chrono::duration<double>(now - started_).count(), interval.count()};
  }

  std::optional<Frame> read_region(xcb_drawable_t from, const Region& region) {
    const Size size{region.width, region.height};
    if (!shared_ || shared_->size != size) shared_ = std::make_unique<SharedPixels>(display_, size);
    return shared_->read(from, region.x, region.y);
  }

  /// A window gets a new pixmap whenever its size changes, so it is named afresh each time.
  std::optional<Frame> read_window(xcb_window_t window, const xcb_get_geometry_reply_t& geometry) {
    if (!display_.succeeds(xcb_composite_name_window_pixmap_checked(display_.get(), window, pixmap_)))
      return std::nullopt;
    auto frame = read_region(pixmap_, {geometry.border_width, geometry.border_width, geometry.width, geometry.height});
    xcb_free_pixmap(display_.get(), pixmap_);
    return frame;
  }

  std::optional<Frame> read_screen(const xcb_get_geometry_reply_t& screen) {
    Region region = target_.region.value_or(Region{0, 0, screen.width, screen.height});
    if (target_.monitor) {
      const std::vector<Region> monitors = display_.monitors();
      if (*target_.monitor >= std::ssize(monitors))
        throw Error("there is no monitor {}: the screen has {}, numbered from 0", *target_.monitor, monitors.size());
      region = monitors[*target_.monitor];
    }
    if (region.x + region.width > screen.width || region.y + region.height > screen.height) {
      throw Error("the region {}x{}+{}+{} does not lie inside the screen, which is {}x{}", region.width, region.height,
                  region.x, region.y, screen.width, screen.height);
    }
    auto frame = read_region(display_.root(), region);
    for (const xcb_window_t window : ours_) {
      if (const auto place = display_.place_of(window); place && frame)
        mask(frame->view(), {place->x - region.x, place->y - region.y, place->width, place->height});
    }
    return frame;
  }

  static void mask(const ImageView& view, const Region& place) {
    const auto column = [&](int x) { return std::clamp(x, 0, view.desc.width); };
    for (int y = std::max(place.y, 0); y < std::min(place.y + place.height, view.desc.height); ++y)
      std::fill(view.row<ScreenPixel>(y) + column(place.x), view.row<ScreenPixel>(y) + column(place.x + place.width),
                mask_colour);
  }

  CaptureTarget target_;
  x11::Display display_;
  xcb_pixmap_t pixmap_ = xcb_generate_id(display_.get());
  std::vector<xcb_window_t> ours_;
  std::unique_ptr<SharedPixels> shared_;
  Frame last_;
  Clock::time_point started_;
  Clock::time_point due_;
};

}  // namespace

std::unique_ptr<FrameStream> open_capture(const CaptureTarget& target, double rate) {
  return std::make_unique<Capture>(target, rate);
}

}  // namespace tt
