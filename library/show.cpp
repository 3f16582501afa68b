#include "texeltap/show.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>

#include "interop/share/sender.hpp"
#include "library/describer.hpp"

namespace tt {
namespace {

constexpr std::chrono::seconds patience{5};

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
  static const auto until = std::chrono::steady_clock::now() + patience;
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

}  // namespace
}  // namespace tt

void texeltap::flush() {
  if (tt::share::Sender* const sender = tt::the_sender) sender->flush(std::chrono::steady_clock::now() + tt::patience);
}

void texeltap::show(std::string_view name, const Image& image, Stream stream) {
  tt::at_boundary([&] {
    const tt::share::Pixels pixels = Describer::pixels_of(image);
    const std::optional<int> device = pixels.array != nullptr ? tt::current_device() : Describer::device_of(image);
    tt::sender().send(std::string(name), pixels, device, stream);
    if (device) {  // Handlers run in reverse, so this one comes before CUDA's own.
      [[maybe_unused]] static const bool hooked = std::atexit(tt::flush_at_exit) == 0;
    }
  });
}
