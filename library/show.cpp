#include "texeltap/show.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>

#include "interop/share/sender.hpp"
#include "library/describer.hpp"

namespace tt {
namespace {

constexpr std::chrono::seconds timeout{5};

/// It is never destroyed, as other threads may still be showing pictures during exit.
std::atomic<share::Sender*> the_sender = nullptr;

/// The one that was built or installed with this library or, failing that, the one on the PATH.
Path viewer_program() {
  Dl_info place{};
  dladdr(reinterpret_cast<void*>(&viewer_program), &place);
  const Path folder = real_path(place.dli_fname).parent_path();
  for (const Path& program : {folder / "texeltap", folder / TEXELTAP_BIN_FROM_LIB / "texeltap"}) {
    if (std::error_code absent; std::filesystem::is_regular_file(program, absent)) return program.lexically_normal();
  }
  return "texeltap";
}

void flush_at_exit() {
  static const auto until = std::chrono::steady_clock::now() + timeout;
  if (share::Sender* const sender = the_sender) sender->flush(until);
}

share::Sender& sender() {
  // A child of fork has no thread to serve its parent's sender, and makes its own.
  [[maybe_unused]] static const bool hooked =
      std::atexit(flush_at_exit) == 0 && pthread_atfork(nullptr, nullptr, [] { the_sender = nullptr; }) == 0;
  if (share::Sender* const known = the_sender) return *known;
  auto made = std::make_unique<share::Sender>(viewer_program());
  share::Sender* known = nullptr;
  return the_sender.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

std::optional<int> device_of(const texeltap::Image& image, const share::Pixels& pixels) {
  if (share::extent_of(pixels.layout).high == 0) return std::nullopt;
  return pixels.array != nullptr ? current_device() : texeltap::Describer::device_of(image);
}

void send(std::string_view name, const share::Pixels& pixels, std::optional<int> device, texeltap::Stream stream) {
  sender().send(std::string(name), pixels, device, stream);
  if (device) {  // Handlers run in reverse, so this one comes before CUDA's own.
    [[maybe_unused]] static const bool hooked = std::atexit(flush_at_exit) == 0;
  }
}

share::Pixels picture_of(const texeltap::Image& image, const texeltap::ShowOptions& options) {
  return texeltap::Describer::pixels_of(image, {.step = options.step, .range = options.range});
}

/// Nothing unless they are arrays of one layout on one device.
std::optional<share::Pixels> batch_of(const std::vector<texeltap::Image>& images,
                                      const texeltap::ShowOptions& options) {
  share::Pixels batch = picture_of(images[0], options);
  const auto* const layout = std::get_if<ArrayLayout>(&batch.layout);
  if (layout == nullptr || batch.array != nullptr || batch.purpose.complex ||
      layout->axes.size() == ArrayLayout::max_axes)
    return std::nullopt;
  const std::optional<int> device = device_of(images[0], batch);
  for (const texeltap::Image& image : images) {
    const share::Pixels entry = picture_of(image, options);
    if (entry.layout != batch.layout || entry.array != nullptr || device_of(image, entry) != device)
      return std::nullopt;
    batch.entries.push_back(reinterpret_cast<std::intptr_t>(entry.first) -
                            reinterpret_cast<std::intptr_t>(batch.first));
  }
  return batch;
}

void send_overlay(Role role, std::string_view on, const texeltap::Image& image,
                  const texeltap::OverlayOptions& options) {
  at_boundary([&] {
    const share::Pixels pixels =
        texeltap::Describer::pixels_of(image, {role, std::string(on), options.step, 0, options.range, options.labels});
    send(options.name.empty() ? name_of(role) : options.name, pixels, device_of(image, pixels), options.stream);
  });
}

double value_of(const share::Control& control) {
  return at_boundary([&] { return sender().value_of(control); });
}

}  // namespace
}  // namespace tt

namespace texeltap {

using Kind = tt::share::Control::Kind;

void show(std::string_view name, const Image& image, const ShowOptions& options) {
  tt::at_boundary([&] {
    const tt::share::Pixels pixels = tt::picture_of(image, options);
    tt::send(name, pixels, tt::device_of(image, pixels), options.stream);
  });
}

void show_all(std::string_view name, const std::vector<Image>& images, const ShowOptions& options) {
  constexpr std::size_t most_in_batch = 4096;
  constexpr std::size_t most_apart = 16;
  tt::at_boundary([&] {
    if (images.empty() || images.size() > most_in_batch)
      throw tt::UsageError("a list has 1 to {} arrays, not {}", most_in_batch, images.size());
    if (const auto batch = tt::batch_of(images, options)) {
      tt::send(name, *batch, tt::device_of(images[0], *batch), options.stream);
      return;
    }
    if (images.size() > most_apart)
      throw tt::UsageError("a list of arrays that differ in shape, type, strides or device has at most {}, not {}",
                           most_apart, images.size());
    for (std::size_t i = 0; i < images.size(); ++i) show(fmt::format("{}[{}]", name, i), images[i], options);
  });
}

void mask(std::string_view on, const Image& labels, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::mask, on, labels, options);
}

void heatmap(std::string_view on, const Image& values, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::heatmap, on, values, options);
}

void flow(std::string_view on, const Image& vectors, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::flow, on, vectors, options);
}

void boxes(std::string_view on, const Image& xyxy, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::boxes, on, xyxy, options);
}

void points(std::string_view on, const Image& xy, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::points, on, xy, options);
}

void lines(std::string_view on, const Image& xyxy, const OverlayOptions& options) {
  tt::send_overlay(tt::Role::lines, on, xyxy, options);
}

double slider(std::string_view name, double low, double high, double initial) {
  return tt::value_of({std::string(name), Kind::slider, low, high, initial});
}

long long whole_slider(std::string_view name, long long low, long long high, long long initial) {
  return std::llround(tt::value_of({std::string(name), Kind::whole_slider, static_cast<double>(low),
                                    static_cast<double>(high), static_cast<double>(initial)}));
}

bool checkbox(std::string_view name, bool initial) {
  return tt::value_of({std::string(name), Kind::checkbox, 0, 1, initial ? 1.0 : 0.0}) != 0;
}

std::size_t choice(std::string_view name, const std::vector<std::string>& options, std::size_t initial) {
  const double last = static_cast<double>(options.size()) - 1;
  return static_cast<std::size_t>(
      tt::value_of({std::string(name), Kind::choice, 0, last, static_cast<double>(initial), options}));
}

void pause(const std::function<bool()>& interrupted) { tt::sender().pause(interrupted); }

void flush() {
  if (tt::share::Sender* const sender = tt::the_sender) sender->flush(std::chrono::steady_clock::now() + tt::timeout);
}

}  // namespace texeltap
