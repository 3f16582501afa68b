// Reads and writes raw PNG chunks, for the types that libpng does not support.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <vector>

#include "media/codecs/codecs.hpp"

namespace tt {

struct PngChunk {
  std::string type;
  long long offset = 0;  ///< The file offset of the chunk's data.
  std::uint32_t size = 0;

  /// Lists the chunks before the first one of type `end`, stopping at a truncated chunk. Empty if the file is not a
  /// PNG.
  static std::vector<PngChunk> list(const ByteSource& file, std::string_view end) {
    std::vector<PngChunk> chunks;
    if (file.read(0, png_signature.size()) != png_signature) return chunks;
    for (long long at = png_signature.size(); at + 12 <= file.size(); at += 12LL + chunks.back().size) {
      const std::string head = file.read(at, 8);
      std::uint32_t size = 0;
      for (const unsigned char byte : head.substr(0, 4)) size = size << 8 | byte;
      if (head.substr(4) == end || at + 12 + size > file.size()) break;
      chunks.push_back({head.substr(4), at + 8, size});
    }
    return chunks;
  }
};

inline std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

inline std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string checked = type + data;
  return big_endian(data.size()) + checked +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()));
}

}  // namespace tt
