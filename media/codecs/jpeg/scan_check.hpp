// Checks a JPEG's entropy-coded data without decoding it, several times faster than libjpeg could.
#pragma once

#include <optional>
#include <string_view>

struct jpeg_decompress_struct;  // NOLINT(readability-identifier-naming): it is libjpeg's.

namespace tt {

/// Returns the size of `data` up to and including the end-of-image marker, if the file is an ordinary baseline JPEG
/// whose one scan is intact. `jpeg` has read the header, and `data` is what follows it. Ordinary means grey, or YCbCr
/// sampled 4:4:4, 4:2:2 or 4:2:0. The check is stricter than libjpeg, so a file that fails it may still be readable.
std::optional<std::size_t> intact_scan_size(const jpeg_decompress_struct& jpeg, std::string_view data);

}  // namespace tt
