#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/frame.hpp"

namespace tt {

/// The format is known by content. The frame has the stored layout.
Frame decode_image(std::string_view bytes);

/// The same from a file, whose name is in every error.
Frame load_image(const Path& path, Frame (*decode)(std::string_view) = decode_image);

enum class FileType : std::uint8_t { png, jpeg, npy };

/// By extension. Throws a `UsageError` for one that cannot be written, or that cannot hold `depth`.
FileType file_type_for(const Path& path, std::optional<Sample> depth = {});

struct SaveOptions {
  /// For a picture file. Without it, PNG takes 8 bits for u8 and 16 for the rest.
  std::optional<Sample> depth;
  std::string preset;  ///< Kept inside a PNG.
};

struct Encoded {
  std::string bytes;
  std::vector<std::string> losses;  ///< What the file could not hold.
};

/// Picture files get the sRGB curve if the frame is linear. An array gets the values as they are.
Encoded encode_image(const Frame& frame, FileType type, const SaveOptions& options = {});

}  // namespace tt
