// Random access to a file's bytes, for codecs that read or write incrementally.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/platform/files.hpp"

namespace tt {

/// Random-access input from a file or from memory. Only one thread may use it at a time.
class ByteSource {
 public:
  /// Reads from memory, which must outlive the result.
  static std::unique_ptr<ByteSource> over(std::string_view bytes);

  /// Opens a file. A pipe is read to its end immediately. Files are not memory-mapped, because truncating a mapped file
  /// would crash the program.
  static std::unique_ptr<ByteSource> open(const Path& path);

  virtual ~ByteSource() = default;

  long long size() const { return size_; }

  /// Reads into `to`, stopping at the end of the data, and returns the number of bytes read. Throws an `Error` if the
  /// file has been truncated.
  std::size_t read(long long offset, std::span<char> to) const;
  std::string read(long long offset, long long count) const;

  /// Returns all the bytes. The view is valid for as long as this object exists.
  virtual std::string_view whole() const;

 protected:
  explicit ByteSource(long long size) : size_(size) {}

 private:
  /// Reads a range that is known to be within bounds.
  virtual void fill(long long offset, std::span<char> to) const = 0;

  long long size_;
  mutable std::string whole_;
};

/// Collects bytes in memory, or writes them to a file.
class ByteSink {
 public:
  ByteSink() = default;

  /// Writes to `file`. Error messages name `target` instead.
  ByteSink(const Path& file, Path target);
  ByteSink(const ByteSink&) = delete;
  ByteSink& operator=(const ByteSink&) = delete;
  ~ByteSink();

  long long size() const { return size_; }
  void write(long long offset, std::string_view bytes);
  void append(std::string_view bytes) { write(size_, bytes); }

  /// Reads back bytes that were written, as `ByteSource::read` does.
  std::size_t read(long long offset, std::span<char> to) const;

  /// Moves out the bytes that were collected in memory.
  std::string take() { return std::move(memory_); }

 private:
  int descriptor_ = -1;
  Path target_;
  std::string memory_;
  long long size_ = 0;
};

}  // namespace tt
