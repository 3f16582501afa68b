#pragma once

#include "app/session/render/frame_texture.hpp"
#include "app/session/render/mapped_work.hpp"
#include "kernels/sheet.hpp"

namespace tt {

/// Either a contact sheet already built in host memory, or the batch from which to build one on the GPU.
struct SheetSource {
  SheetLayout layout;
  ContentId content = 0;
  std::shared_ptr<const Sheet> made;
  Frame first_entry;
  std::vector<ArrayAxis> batch;
};

/// The textures of a contact sheet's tiles and their value ranges. With one tile, it gives a single picture's range.
class SheetTexture {
 public:
  /// Switches to `source`. It does nothing if the textures already hold that content.
  void show(const SheetSource& source);

  /// Adds the GPU work that `show` left pending to `work`. Once that has run, `poll` fetches the ranges without
  /// blocking.
  void start(MappedWork& work);
  void poll();
  bool waiting() const { return due_ || ranges_due_ || reading_; }

  const SheetLayout& layout() const { return source_.layout; }
  ContentId content() const { return source_.content; }
  Shown pixels() const { return pixels_shown_; }
  const GlTexture* ranges_texture() const { return ranges_shown_.texture; }

  /// Returns the value range of the whole sheet, followed by that of each tile. Ranges computed on the GPU arrive a
  /// frame late, and the pointer is null until then.
  const std::shared_ptr<const std::vector<TileRange>>& ranges() const { return ranges_; }

  const std::string& error() const { return error_; }

 private:
  void take_ranges(const Frame& frame);

  SheetSource source_;
  FrameTexture pixels_;
  FrameTexture ranges_texture_;
  Shown pixels_shown_;
  Shown ranges_shown_;
  std::unique_ptr<PixelBuffer> buffer_;
  std::shared_ptr<const std::vector<TileRange>> ranges_;
  cuda::SheetBuilder builder_;
  bool due_ = false;
  bool ranges_due_ = false;
  bool reading_ = false;
  std::string error_;
};

}  // namespace tt
