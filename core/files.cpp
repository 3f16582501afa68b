#include "core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <system_error>

#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using File = Handle<std::FILE*, std::fclose>;

[[noreturn]] void fail(const char* verb, const Path& path) {
  throw Error("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno));
}

void put(const File& file, std::string_view bytes, const Path& path) {
  const bool written = file && std::fwrite(std::data(bytes), 1, bytes.size(), file.get()) == bytes.size();
  if (!written || std::fflush(file.get()) != 0) fail("write", path);
}

/// A complete file under a hidden name beside its target. It is removed unless it has been renamed.
class Draft {
 public:
  Draft(const Path& target, std::string_view bytes)
      : path_(target.parent_path() / fmt::format(".texeltap-{:08x}.part", std::random_device{}())) {
    const File file(std::fopen(path_.c_str(), "wbxe"));
    if (!file) fail("write", target);
    remover_ = Remover(path_.c_str());
    put(file, bytes, target);
    if (fdatasync(fileno(file.get())) != 0) fail("write", target);
  }

  const Path& path() const { return path_; }

 private:
  using Remover = Handle<const char*, unlink>;
  Path path_;
  Remover remover_;
};

/// Renames unless `to` exists. Some network file systems lack the flag, and have hard links instead.
bool rename_if_free(const Path& from, const Path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno == EINVAL && link(from.c_str(), to.c_str()) == 0) return true;
  if (errno != EEXIST) fail("write", to);
  return false;
}

}  // namespace

std::string read_file(const Path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail("read", path);
  if (fs::is_character_file(path)) throw Error("cannot read {}: it is a device, not a file", path.string());
  std::string bytes;
  if (fs::is_regular_file(path)) bytes.reserve(fs::file_size(path));
  std::array<char, 1 << 16> chunk{};
  while (std::feof(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail("read", path);
  }
  return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
  std::error_code absent;
  const fs::file_status old = fs::status(path, absent);
  if (fs::exists(old) && !fs::is_regular_file(old)) {  // A pipe or a device must not be renamed over.
    put(File(std::fopen(path.c_str(), "wbe")), bytes, path);
    return;
  }
  if (fs::exists(old) && access(path.c_str(), W_OK) != 0) fail("write", path);
  const Path target = fs::exists(old) && fs::is_symlink(path) ? fs::canonical(path) : path;
  const Draft draft(target, bytes);
  if (fs::exists(old)) fs::permissions(draft.path(), old.permissions(), absent);
  if (std::rename(draft.path().c_str(), target.c_str()) != 0) fail("write", path);
}

Path write_new_file(const Path& path, std::string_view bytes) {
  const Draft draft(path, bytes);
  Path name = path;
  for (int number = 2; !rename_if_free(draft.path(), name); ++number) {
    name.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  return name;
}

Path user_folder(const char* variable, const Path& in_home) {
  if (const char* const set = std::getenv(variable); set != nullptr && set[0] == '/') return Path(set) / "texeltap";
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw Error("neither {} nor HOME is set", variable);
  return home / in_home / "texeltap";
}

std::string lowercase_extension(const Path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

}  // namespace tt
