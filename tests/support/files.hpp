// Pictures to and from files and bytes, in one call.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "media/image_file.hpp"
#include "media/image_writer.hpp"

namespace tt::test {

inline Frame load_image(const Path& path) { return load_picture(path).frame; }

inline Frame decode_image(std::string_view bytes, const SourceName::Options& options = {}) {
  return decode_picture(bytes, ReadOptions::parse(options)).frame;
}

inline void save_image(const Path& path, const Frame& frame, const SaveOptions& options = {}) {
  write_file(path, encode_image(frame, file_type_for(path), options).bytes);
}

/// Returns the values' raw bytes.
template <class T>
std::string bytes_of(const std::vector<T>& values) {
  const auto* const first = reinterpret_cast<const char*>(values.data());
  return {first, first + values.size() * sizeof(T)};
}

inline std::string npy_file(const std::string& descr, const std::string& shape, const std::string& data,
                            bool fortran_order = false) {
  const std::string dict = "{'descr': '" + descr + "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                           ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY" + std::string{1, 0, static_cast<char>(dict.size()), 0} + dict + data;
}

}  // namespace tt::test
