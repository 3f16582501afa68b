#include "app/session/render/sheet_texture.hpp"

#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {

void SheetTexture::show(const SheetSource& source) try {
  if (source.content == source_.content && source.layout == source_.layout) return;
  if (source.layout != source_.layout) {
    ranges_.reset();
    reading_ = false;
  }
  source_ = source;
  pixels_shown_ = ranges_shown_ = {};
  error_.clear();
  due_ = ranges_due_ = false;
  if (source.made) {
    ranges_shown_ = ranges_texture_.upload(source.made->ranges);
    pixels_shown_ = pixels_.upload(source.made->pixels);
    if (pixels_shown_.step > 1) throw OutOfMemory("OpenGL has no room for the contact sheet");
    take_ranges(source.made->ranges);
    reading_ = false;
  } else {
    ranges_shown_ = ranges_texture_.reserve(source.layout.ranges_desc());
    pixels_shown_ = pixels_.reserve(source.layout.pixels_desc());
    due_ = true;
  }
} catch (const Error& error) {
  pixels_shown_ = {};
  error_ = error.what();
}

void SheetTexture::start(MappedWork& work) {
  if (!std::exchange(due_, false)) return;
  const auto build = [this](const Mapping& mapping, Backend& backend) {
    builder_.build(source_.layout, source_.first_entry, source_.batch, mapping.view(pixels_.texture()),
                   mapping.view(ranges_texture_.texture()), backend.stream());
    backend.hold_until_done(source_.first_entry.owner);
    ranges_due_ = true;
  };
  const auto fail = [this](const std::exception& error) {
    pixels_shown_ = {};
    error_ = message_of(error);
  };
  work.add({{&pixels_.texture(), &ranges_texture_.texture()}, nullptr, build, fail});
}

void SheetTexture::poll() {
  if (reading_ && buffer_->ready()) {
    reading_ = false;
    take_ranges(buffer_->read());
  }
  if (reading_ || !std::exchange(ranges_due_, false)) return;
  fit(buffer_, ranges_shown_.desc).copy_from(ranges_texture_.texture());
  reading_ = true;
}

void SheetTexture::take_ranges(const Frame& frame) {
  const TileRange* const first = frame.view().row<TileRange>(0);
  ranges_ = std::make_shared<std::vector<TileRange>>(first, first + source_.layout.count + 1);
}

}  // namespace tt
