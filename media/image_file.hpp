// Reading pictures. A format is known by content.
#pragma once

#include <string_view>

#include "core/files.hpp"
#include "media/codecs/reading.hpp"

namespace tt {

/// `Picture::format` for a colour table, which is read like a picture.
inline constexpr std::string_view cube_format = ".cube";

/// An open file, whose parts can be read one after another. One thread uses it at a time.
class PictureFile {
 public:
  /// The file's name is in every error.
  PictureFile(const Path& path, ReadOptions options);

  /// The bytes must outlast it.
  PictureFile(std::string_view bytes, ReadOptions options);

  /// What is known before any pixels are read. It has no frame.
  const Picture& header() const { return opened_.picture; }

  Picture read(long long part, const Admit& admit = {}) const;

 private:
  void open();
  decltype(auto) naming_file(const auto& work) const;

  Path path_;
  std::unique_ptr<ByteSource> bytes_;
  ReadOptions options_;
  Reading opened_{*bytes_, options_};
  PartDecoder decode_;
};

/// Throws an `Error` that names the cause.
Picture decode_picture(std::string_view bytes, const ReadOptions& options = {}, const Admit& admit = {});

/// The same from a file, whose name is in every error.
Picture load_picture(const Path& path, const ReadOptions& options = {}, const Admit& admit = {});

/// The format that a file with this start has, or nothing.
std::string_view format_of(std::string_view start);

/// Makes the last of a frame's two or four channels what `alpha` says. With `Alpha::opaque`, a fourth is dropped.
Frame with_alpha(Frame frame, Alpha alpha);

/// Whether a file in a folder is meant as a picture: by its extension or, failing that, its first bytes.
bool is_picture_file(const Path& path);

}  // namespace tt
