#include "media/bytes.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "core/error.hpp"

namespace tt {
namespace {

void read_exactly(int descriptor, long long offset, std::span<char> to) {
  while (!to.empty()) {
    const ssize_t given = pread(descriptor, to.data(), to.size(), offset);
    if (given == 0) throw Error("the file shrank while it was being read");
    if (given < 0) throw Error("{}", std::generic_category().message(errno));
    to = to.subspan(given);
    offset += given;
  }
}

std::span<char> inside(std::span<char> to, long long offset, long long size) {
  return to.first(offset < 0 ? 0 : std::clamp<long long>(size - offset, 0, std::ssize(to)));
}

class MemoryBytes final : public ByteSource {
 public:
  explicit MemoryBytes(std::string_view bytes) : ByteSource(std::ssize(bytes)), bytes_(bytes) {}
  explicit MemoryBytes(std::string bytes) : ByteSource(std::ssize(bytes)), own_(std::move(bytes)), bytes_(own_) {}

  std::string_view whole() const override { return bytes_; }

 private:
  void fill(long long offset, std::span<char> to) const override { bytes_.copy(to.data(), to.size(), offset); }

  std::string own_;
  std::string_view bytes_;
};

class FileBytes final : public ByteSource {
 public:
  explicit FileBytes(int descriptor) : ByteSource(lseek(descriptor, 0, SEEK_END)), descriptor_(descriptor) {}
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes() override { close(descriptor_); }

 private:
  void fill(long long offset, std::span<char> to) const override { read_exactly(descriptor_, offset, to); }

  int descriptor_;
};

}  // namespace

std::unique_ptr<ByteSource> ByteSource::over(std::string_view bytes) { return std::make_unique<MemoryBytes>(bytes); }

std::unique_ptr<ByteSource> ByteSource::open(const Path& path) {
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable))
    return std::make_unique<MemoryBytes>(read_file(path));
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_on_file("read", path);
  return std::make_unique<FileBytes>(descriptor);
}

std::size_t ByteSource::read(long long offset, std::span<char> to) const {
  to = inside(to, offset, size_);
  if (!to.empty()) fill(offset, to);
  return to.size();
}

std::string ByteSource::read(long long offset, long long count) const {
  std::string bytes(offset < 0 ? 0 : std::clamp(size_ - offset, 0LL, std::max(count, 0LL)), '\0');
  read(offset, bytes);
  return bytes;
}

std::string_view ByteSource::whole() const {
  if (whole_.empty()) whole_ = read(0, size_);
  return whole_;
}

ByteSink::ByteSink(const Path& file, Path target)
    : descriptor_(open(file.c_str(), O_RDWR | O_CLOEXEC)), target_(std::move(target)) {
  if (descriptor_ < 0) fail_on_file("write", target_);
}

ByteSink::~ByteSink() {
  if (descriptor_ >= 0) close(descriptor_);
}

void ByteSink::write(long long offset, std::string_view bytes) {
  size_ = std::max(size_, offset + std::ssize(bytes));
  if (descriptor_ < 0) {
    memory_.resize(size_);
    bytes.copy(&memory_[offset], bytes.size());
    return;
  }
  while (!bytes.empty()) {
    const ssize_t taken = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
    if (taken < 0) fail_on_file("write", target_);
    bytes.remove_prefix(taken);
    offset += taken;
  }
}

std::size_t ByteSink::read(long long offset, std::span<char> to) const {
  to = inside(to, offset, size_);
  if (descriptor_ >= 0) read_exactly(descriptor_, offset, to);
  if (descriptor_ < 0 && !to.empty()) memory_.copy(to.data(), to.size(), offset);
  return to.size();
}

}  // namespace tt
