#include "app/viewer/saver.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

Path screenshot_name() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return std::filesystem::absolute(fmt::format("texeltap-{:%Y%m%d-%H%M%S}.png", local));
}

std::string write(const Frame& frame, const Preset& preset, const Path& asked) {
  Path path = asked.empty() ? screenshot_name() : asked;
  const Encoded encoded = encode_image(frame, file_type_for(path), {.preset = to_json(preset, path.parent_path())});
  if (asked.empty()) {
    path = write_new_file(path, encoded.bytes);
  } else {
    write_file(path, encoded.bytes);
  }
  std::string message = fmt::format("Saved {}", path.string());
  for (const std::string& loss : encoded.losses) message += '\n' + loss;
  return message;
}

}  // namespace

void Saver::save(const GlTexture& texture, const Preset& preset, const Path& path) {
  PixelBuffer buffer(texture.desc());
  buffer.copy_from(texture);
  readings_.push_back({std::move(buffer), false, preset, path});
}

void Saver::save_window(Size size, const Preset& preset, const Path& path) {
  PixelBuffer buffer({size.width, size.height, {Sample::u8, 3}});
  buffer.copy_from_framebuffer();
  readings_.push_back({std::move(buffer), true, preset, path});
}

void Saver::update() {
  while (!readings_.empty() && readings_.front().buffer.ready()) {
    const Reading reading = std::move(readings_.front());
    readings_.pop_front();
    const Frame frame = reading.bottom_up ? reading.buffer.read().flipped_y() : reading.buffer.read();
    ++writing_;
    tasks_.start([this, frame, preset = reading.preset, path = reading.path](const std::stop_token& /*stop*/) {
      std::string message;
      std::exception_ptr failure;
      try {
        message = write(frame, preset, path);
      } catch (...) {
        failure = std::current_exception();
      }
      return [this, message, failure] {
        --writing_;
        if (failure) std::rethrow_exception(failure);
        tell_(message);
      };
    });
  }
}

}  // namespace tt
