// Checks a JPEG's entropy-coded data without decoding it, several times faster than libjpeg could.
#pragma once

#include <optional>
#include <string_view>

struct jpeg_decompress_struct;  // NOLINT(readability-identifier-naming): it is libjpeg's.

namespace tt {

/// Whether the header that `jpeg` has read is that of a baseline JPEG with one scan of YCbCr, sampled 4:4:4, 4:2:2 or
/// 4:2:0.
bool is_ordinary_jpeg(const jpeg_decompress_struct& jpeg);

/// Returns the size of `data`, which follows the header, up to and including the end-of-image marker, if the file is
/// ordinary and its scan is intact. The check is stricter than libjpeg, so a file that fails it may still be readable.
std::optional<std::size_t> intact_scan_size(const jpeg_decompress_struct& jpeg, std::string_view data);

}  // namespace tt
