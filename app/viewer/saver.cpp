#include "app/viewer/saver.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "core/error.hpp"
#include "media/image_writer.hpp"

namespace tt {
namespace {

std::string write(const Frame& frame, const Saver::Target& target) {
  Path path = target.path.empty() ? dated_name(".png") : target.path;
  const Encoded encoded =
      encode_image(frame, file_type_for(path),
                   {.preset = to_json(target.preset, path.parent_path()), .profile = target.profile.get()});
  if (target.path.empty()) {
    path = write_new_file(path, encoded.bytes);
  } else {
    write_file(path, encoded.bytes);
  }
  return saved_message(path, encoded.losses);
}

}  // namespace

Path dated_name(std::string_view extension) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return std::filesystem::absolute(fmt::format("texeltap-{:%Y%m%d-%H%M%S}{}", local, extension));
}

std::string saved_message(const Path& path, const std::vector<std::string>& losses) {
  std::string message = fmt::format("Saved {}", path.string());
  for (const std::string& loss : losses) message += '\n' + loss;
  return message;
}

void Saver::save(const Frame& frame, const Target& target) {
  write_apart([=] { return write(frame, target); });
}

void Saver::save_preset(const Preset& preset, const Path& path) {
  write_apart([=] {
    write_file(path, to_json(preset, path.parent_path()));
    return saved_message(path, {});
  });
}

void Saver::write_apart(std::function<std::string()> job) {
  ++writing_;
  tasks_.start([this, job = std::move(job)](const std::stop_token& /*stop*/) {
    std::string message;
    std::exception_ptr failure;
    try {
      message = job();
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

void Saver::save(const GlTexture& texture, const Target& target) {
  PixelBuffer buffer(texture.desc());
  buffer.copy_from(texture);
  readings_.push_back({std::move(buffer), std::nullopt, target});
}

void Saver::save_window(Size size, Region part, const Target& target) {
  PixelBuffer buffer({size.width, size.height, {Sample::u8, 3}});
  buffer.copy_from_framebuffer();
  part = part.inside(buffer.desc());
  readings_.push_back({std::move(buffer), part, target});
}

void Saver::update() {
  while (!readings_.empty() && readings_.front().buffer.ready()) {
    const Reading reading = std::move(readings_.front());
    readings_.pop_front();
    Frame frame = reading.buffer.read();
    if (const auto part = reading.window_part) {  // A window's first row is its bottom one.
      const int bottom = frame.desc.height - part->y - part->height;
      frame = Frame::over(frame.view().part(part->x, bottom, part->width, part->height), frame.owner).flipped_y();
    }
    save(frame, reading.target);
  }
}

}  // namespace tt
