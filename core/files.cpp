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

/// Errors name `path`.
void put(const Path& into, std::string_view bytes, const Path& path) {
  std::FILE* const file = std::fopen(into.c_str(), "wbe");
  if (file == nullptr) fail("write", path);
  const bool written = std::fwrite(std::data(bytes), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) fail("write", path);  // A network drive may say only now that it is full.
}

/// Renames unless `to` exists. Some file systems lack the flag: most have hard links instead, and on the rest a look
/// beforehand has to do.
bool rename_if_free(const Path& from, const Path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno == EINVAL && link(from.c_str(), to.c_str()) == 0) return true;
  if (std::error_code absent; errno == EEXIST || fs::exists(fs::symlink_status(to, absent))) return false;
  if (std::rename(from.c_str(), to.c_str()) != 0) fail("write", to);
  return true;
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

std::string start_of_file(const Path& path) {
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return {};
  const File file(std::fopen(path.c_str(), "rbe"));
  std::array<char, 32> start{};
  return {start.data(), file ? std::fread(start.data(), 1, start.size(), file.get()) : 0};
}

Draft::Draft(const Path& target) : target_(target) {
  if (std::error_code absent; fs::exists(target, absent)) {
    if (!fs::is_regular_file(target)) throw Error("cannot write {}: it is not a regular file", target.string());
    if (access(target.c_str(), W_OK) != 0) fail("write", target);
    if (fs::is_symlink(target)) target_ = fs::canonical(target);
  }
  path_ = target_.parent_path() / fmt::format(".texeltap-{:08x}.part", std::random_device{}());
  if (!File(std::fopen(path_.c_str(), "wbxe"))) fail("write", target);
}

Draft::~Draft() { unlink(path_.c_str()); }

void Draft::flush() const {
  const File file(std::fopen(path_.c_str(), "rbe"));
  if (!file || fdatasync(fileno(file.get())) != 0) fail("write", target_);
}

void Draft::replace_target() const {
  flush();
  std::error_code absent;
  if (const fs::file_status old = fs::status(target_, absent); fs::exists(old))
    fs::permissions(path_, old.permissions(), absent);
  if (std::rename(path_.c_str(), target_.c_str()) != 0) fail("write", target_);
}

Path Draft::take_free_name() const {
  flush();
  Path name = target_;
  for (int number = 2; !rename_if_free(path_, name); ++number) {
    name.replace_filename(fmt::format("{}-{}{}", target_.stem().string(), number, target_.extension().string()));
  }
  return name;
}

void write_file(const Path& path, std::string_view bytes) {
  if (std::error_code absent; fs::exists(path, absent) && !fs::is_regular_file(path)) {
    put(path, bytes, path);  // A pipe or a device must not be renamed over.
    return;
  }
  const Draft draft(path);
  put(draft.path(), bytes, path);
  draft.replace_target();
}

Path write_new_file(const Path& path, std::string_view bytes) {
  const Draft draft(path);
  put(draft.path(), bytes, path);
  return draft.take_free_name();
}

Path real_path(const Path& path) {
  std::error_code unreadable;
  const Path absolute = fs::absolute(path.empty() ? "." : path, unreadable);
  const Path real = fs::weakly_canonical(absolute, unreadable);
  return unreadable ? absolute.lexically_normal() : real;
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
