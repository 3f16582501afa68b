// A file's bytes, for codecs that read or write a part at a time.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace tt {

/// One thread uses it at a time.
class ByteSource {
 public:
  /// The memory must outlast it.
  static std::unique_ptr<ByteSource> over(std::string_view bytes);

  /// A pipe is read to its end at once. A file is not mapped, as one that shrinks would then end the program.
  static std::unique_ptr<ByteSource> open(const Path& path);

  virtual ~ByteSource() = default;

  long long size() const { return size_; }

  /// Fills `to` as far as the bytes go, and returns how many it gave. Throws an `Error` if the file has shrunk.
  std::size_t read(long long offset, std::span<char> to) const;
  std::string read(long long offset, long long count) const;

  /// All of them, for as long as this exists.
  virtual std::string_view whole() const;

 protected:
  explicit ByteSource(long long size) : size_(size) {}

 private:
  /// The range lies inside.
  virtual void fill(long long offset, std::span<char> to) const = 0;

  long long size_;
  mutable std::string whole_;
};

/// Collects bytes in memory, or writes them to a file.
class ByteSink {
 public:
  ByteSink() = default;

  /// Errors name `target`.
  ByteSink(const Path& file, Path target);
  ByteSink(const ByteSink&) = delete;
  ByteSink& operator=(const ByteSink&) = delete;
  ~ByteSink();

  long long size() const { return size_; }
  void write(long long offset, std::string_view bytes);
  void append(std::string_view bytes) { write(size_, bytes); }

  /// As `ByteSource::read`.
  std::size_t read(long long offset, std::span<char> to) const;

  /// What was collected in memory.
  std::string take() { return std::move(memory_); }

 private:
  int descriptor_ = -1;
  Path target_;
  std::string memory_;
  long long size_ = 0;
};

}  // namespace tt
