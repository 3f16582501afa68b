#include "media/codecs/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/error.hpp"

namespace tt {
namespace {

/// No strip, tile or table of a picture within the limit is larger.
constexpr tmsize_t largest_allocation = tmsize_t{9} << 29;

TiffFile& self(void* handle) { return *static_cast<TiffFile*>(handle); }

std::string formatted(const char* format, va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  return text.data();
}

/// After these warnings a codec goes on, and makes up pixels.
bool means_lost_pixels(std::string_view warning) {
  constexpr std::array signs{"Premature",  "premature",  "Corrupt JPEG", "Line length mismatch",
                             "Discarding", "Terminating"};
  return std::ranges::any_of(signs, [&](const char* sign) { return warning.find(sign) != std::string_view::npos; });
}

}  // namespace

TiffFile::TiffFile(std::string_view bytes) : given_(bytes) { open("rm"); }

TiffFile::TiffFile(bool big) : writing_(true) { open(big ? "w8" : "w"); }

void TiffFile::open(const char* mode) {
  const auto on_error = [](TIFF*, void* handle, const char* module, const char* format, va_list arguments) {
    TiffFile& file = self(handle);
    if (file.error_.empty()) file.error_ = formatted(format, arguments);
    file.lost_pixels_ = file.lost_pixels_ || (module != nullptr && std::string_view(module).starts_with("Fax"));
    return 1;
  };
  const auto on_warning = [](TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    TiffFile& file = self(handle);
    const std::string warning = formatted(format, arguments);
    if (means_lost_pixels(warning) && !std::exchange(file.lost_pixels_, true)) file.error_ = warning;
    return 1;
  };
  const auto read = [](thandle_t handle, void* to, tmsize_t size) -> tmsize_t {
    TiffFile& file = self(handle);
    const std::string_view all = file.contents();
    const std::size_t given = all.substr(std::min(file.place_, all.size())).copy(static_cast<char*>(to), size);
    file.place_ += given;
    file.ran_out_ = file.ran_out_ || (!file.writing_ && std::cmp_less(given, size));
    return static_cast<tmsize_t>(given);
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t size) -> tmsize_t {
    TiffFile& file = self(handle);
    try {
      file.written_.resize(std::max(file.written_.size(), file.place_ + size));
    } catch (const std::bad_alloc&) {  // TIFFClose writes too, and must not throw.
      file.error_ = "out of memory";
      return -1;
    }
    std::copy_n(static_cast<const char*>(from), size, &file.written_[file.place_]);
    file.place_ += size;
    return size;
  };
  const auto seek = [](thandle_t handle, toff_t distance, int from) -> toff_t {
    TiffFile& file = self(handle);
    if (from != SEEK_CUR) file.place_ = from == SEEK_END ? file.contents().size() : 0;
    return file.place_ += distance;
  };
  const auto size = [](thandle_t handle) -> toff_t { return self(handle).contents().size(); };

  const Handle<TIFFOpenOptions*, TIFFOpenOptionsFree> options(TIFFOpenOptionsAlloc());
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_allocation);
  *tiff_.out() = TIFFClientOpenExt(
      "", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get());
  check(static_cast<bool>(tiff_));
  error_.clear();  // One about a tag that it could do without.
}

void TiffFile::check(bool succeeded) const {
  if (ran_out_) throw Error("damaged TIFF: the file is cut short");
  if (succeeded && !lost_pixels_) return;
  std::string_view cause = error_;
  if (cause.starts_with(": ")) cause.remove_prefix(2);  // After the file's name, which libtiff was not given.
  throw Error("{}: {}", writing_ ? "libtiff" : "damaged or unsupported TIFF",
              cause.empty() ? "no reason given" : cause);
}

std::string TiffFile::finish() {
  check(TIFFWriteDirectory(get()) == 1);
  tiff_.reset();
  return std::move(written_);
}

}  // namespace tt
