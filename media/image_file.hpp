// Reads image files. The format is detected from the content.
#pragma once

#include <string_view>

#include "core/platform/files.hpp"
#include "media/codecs/reading.hpp"

namespace tt {

/// The value of `Picture::format` for a colour LUT, which is loaded like an image.
inline constexpr std::string_view cube_format = ".cube";

/// An open image file, whose parts can be read one after another. Only one thread may use it at a time.
class PictureFile {
 public:
  /// Opens a file. Every error message includes its name.
  PictureFile(const Path& path, ReadOptions options);

  /// Opens a file in memory. `bytes` must outlive this object.
  PictureFile(std::string_view bytes, ReadOptions options);

  /// Returns what is known before any pixels are decoded. Its `frame` is empty.
  const Picture& header() const { return opened_.picture; }

  Picture read(long long part, const DecoderMemory& memory = {}) const;

 private:
  void open();
  decltype(auto) naming_file(const auto& work) const;

  Path path_;
  std::unique_ptr<ByteSource> bytes_;
  ReadOptions options_;
  Reading opened_{*bytes_, options_};
  PartDecoder decode_;
};

/// Decodes an image from memory. Throws an `Error` that names the cause.
Picture decode_picture(std::string_view bytes, const ReadOptions& options = {}, const DecoderMemory& memory = {});

/// Loads an image from a file. Throws an `Error` that names the file and the cause.
Picture load_picture(const Path& path, const ReadOptions& options = {}, const DecoderMemory& memory = {});

/// Returns the name of the format that a file's first bytes indicate, or an empty string.
std::string_view format_of(std::string_view start);

/// Sets the meaning of the last channel of a two- or four-channel frame. With `Alpha::opaque`, the fourth channel is
/// dropped.
Frame with_alpha(Frame frame, Alpha alpha);

/// Whether a file in a folder should be treated as an image, judging by its extension or, failing that, its first
/// bytes.
bool is_picture_file(const Path& path);

}  // namespace tt
