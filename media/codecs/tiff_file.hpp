#pragma once

#include <tiffio.h>

#include <string>
#include <string_view>

#include "core/handle.hpp"

namespace tt {

/// libtiff on bytes in memory, with its messages kept instead of printed.
class TiffFile {
 public:
  /// For reading.
  explicit TiffFile(std::string_view bytes);

  /// For writing, as BigTIFF if `big`.
  explicit TiffFile(bool big);

  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }

  /// Throws unless `succeeded`, and also if libtiff has reported that it made up for missing data.
  void check(bool succeeded = true) const;

  /// A tag's value, or its default.
  template <class T>
  T tag(std::uint32_t number, T otherwise = 0) const {
    TIFFGetFieldDefaulted(get(), number, &otherwise);
    return otherwise;
  }

  /// Ends the writing.
  std::string finish();

 private:
  void open(const char* mode);
  std::string_view contents() const { return writing_ ? written_ : given_; }

  bool writing_ = false;
  std::string_view given_;
  std::string written_;
  std::uint64_t place_ = 0;
  std::string error_;
  bool ran_out_ = false;
  bool lost_pixels_ = false;
  Handle<TIFF*, TIFFClose> tiff_;
};

}  // namespace tt
