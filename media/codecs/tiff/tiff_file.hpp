#pragma once

#include <tiffio.h>

#include <string>
#include <string_view>

#include "core/handle.hpp"
#include "media/bytes.hpp"

namespace tt {

/// A libtiff handle over a `ByteSource` or a `ByteSink`. libtiff's messages are captured instead of printed.
class TiffFile {
 public:
  /// Opens a TIFF for reading.
  explicit TiffFile(const ByteSource& source);

  /// Opens a TIFF for writing, as BigTIFF if `big`.
  TiffFile(ByteSink& sink, bool big);

  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }

  /// Throws unless `succeeded`, and also if libtiff has reported that it filled in missing data.
  void check(bool succeeded = true) const;

  /// A tag's value, or its default.
  template <class T>
  T tag(std::uint32_t number, T otherwise = 0) const {
    TIFFGetFieldDefaulted(get(), number, &otherwise);
    return otherwise;
  }

  /// Clears the errors recorded for the previous page.
  void start_page();

  /// Adds `bytes` to the file offset of all further reads of this page.
  void skip_before_pixels(long long bytes) { skipped_ = bytes; }

  /// Writes the page's tags, after its pixels.
  void finish_page() const { check(TIFFWriteDirectory(get()) == 1); }

 private:
  void open(const char* mode);
  long long size() const { return sink_ != nullptr ? sink_->size() : source_->size(); }

  /// Calls `transfer`. An exception must not propagate through libtiff, so this saves it for `check` and returns -1.
  tmsize_t guarded(const auto& transfer);

  const ByteSource* source_ = nullptr;
  ByteSink* sink_ = nullptr;
  std::exception_ptr failure_;
  long long skipped_ = 0;
  std::uint64_t place_ = 0;
  std::string error_;
  bool ran_out_ = false;
  bool lost_pixels_ = false;
  Handle<TIFF*, TIFFClose> tiff_;
};

}  // namespace tt
