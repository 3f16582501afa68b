#include "media/codecs/tiff/tiff_file.hpp"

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

TiffFile::TiffFile(const ByteSource& source) : source_(&source) { open("rmO"); }

TiffFile::TiffFile(ByteSink& sink, bool big) : sink_(&sink) { open(big ? "w8" : "w"); }

tmsize_t TiffFile::guarded(const auto& transfer) try {
  const std::size_t count = transfer(static_cast<long long>(place_));
  place_ += count;
  return static_cast<tmsize_t>(count);
} catch (const std::exception&) {
  if (!failure_) failure_ = std::current_exception();
  return -1;
}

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
    const std::span bytes(static_cast<char*>(to), size);
    const tmsize_t given = file.guarded([&](long long at) {
      return file.sink_ != nullptr ? file.sink_->read(at, bytes) : file.source_->read(at + file.skipped_, bytes);
    });
    file.ran_out_ = file.ran_out_ || (file.sink_ == nullptr && given < size);
    return given;
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t size) -> tmsize_t {
    TiffFile& file = self(handle);
    return file.guarded([&](long long at) {
      file.sink_->write(at, {static_cast<const char*>(from), static_cast<std::size_t>(size)});
      return size;
    });
  };
  const auto seek = [](thandle_t handle, toff_t distance, int from) -> toff_t {
    TiffFile& file = self(handle);
    if (from != SEEK_CUR) file.place_ = from == SEEK_END ? file.size() : 0;
    return file.place_ += distance;
  };
  const auto size = [](thandle_t handle) -> toff_t { return self(handle).size(); };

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
  if (failure_) std::rethrow_exception(failure_);
  if (ran_out_) throw Error("damaged TIFF: the file is cut short");
  if (succeeded && !lost_pixels_) return;
  std::string_view cause = error_;
  if (cause.starts_with(": ")) cause.remove_prefix(2);  // After the file's name, which libtiff was not given.
  throw Error("{}: {}", sink_ != nullptr ? "libtiff" : "damaged or unsupported TIFF",
              cause.empty() ? "no reason given" : cause);
}

void TiffFile::start_page() {
  failure_ = nullptr;
  skipped_ = 0;
  error_.clear();
  ran_out_ = lost_pixels_ = false;
}

}  // namespace tt
