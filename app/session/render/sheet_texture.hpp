#pragma once

#include "app/session/render/frame_texture.hpp"
#include "app/session/render/mapped_work.hpp"
#include "kernels/sheet.hpp"

namespace tt {

/// A contact sheet that has been made in host memory, or what one is made from on the GPU.
struct SheetSource {
  SheetLayout layout;
  ContentId content = 0;
  std::shared_ptr<const Sheet> made;
  Frame first_entry;
  std::vector<ArrayAxis> batch;
};

/// A sheet's tiles and their ranges in textures. With one tile, it gives the range of a single picture.
class SheetTexture {
 public:
  /// Does nothing if it has that content already.
  void show(const SheetSource& source);

  /// Adds the work that `show` has left for the GPU. Once that has run, `poll` fetches the ranges without waiting.
  void start(MappedWork& work);
  void poll();
  bool waiting() const { return due_ || ranges_due_ || reading_; }

  const SheetLayout& layout() const { return source_.layout; }
  ContentId content() const { return source_.content; }
  Shown pixels() const { return pixels_shown_; }
  const GlTexture* ranges_texture() const { return ranges_shown_.texture; }

  /// The whole sheet's, and then each tile's. On the GPU they come a frame late, and are null until then.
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
