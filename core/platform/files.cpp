#include "core/platform/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "core/error.hpp"
#include "core/handle.hpp"
#include "core/platform/draft.hpp"
#include "core/text.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;
using File = Handle<std::FILE*, std::fclose>;

/// Errors name `path`.
void put(const Path& into, std::string_view bytes, const Path& path) {
  std::FILE* const file = std::fopen(into.c_str(), "wbe");
  if (file == nullptr) fail_on_file("write", path);
  const bool written = std::fwrite(std::data(bytes), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written)
    fail_on_file("write", path);  // A network drive may say only now that it is full.
}

}  // namespace

void fail_on_file(const char* verb, const Path& path) {
  const int code = errno;
  const std::string text = fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(code));
  if (code == ENOSPC || code == EDQUOT) throw DiskFull("{}", text);
  throw Error("{}", text);
}

std::string read_file(const Path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail_on_file("read", path);
  if (fs::is_character_file(path)) throw Error("cannot read {}: it is a device, not a file", path.string());
  std::string bytes;
  if (fs::is_regular_file(path)) bytes.reserve(fs::file_size(path));
  std::array<char, 1 << 16> chunk{};
  while (std::feof(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get()) != 0) fail_on_file("read", path);
  }
  return bytes;
}

std::string start_of_file(const Path& path) {
  if (std::error_code unreadable; !fs::is_regular_file(path, unreadable)) return {};
  const File file(std::fopen(path.c_str(), "rbe"));
  std::array<char, 512> start{};
  return {start.data(), file ? std::fread(start.data(), 1, start.size(), file.get()) : 0};
}

void write_file(const Path& path, std::string_view bytes) {
  if (std::error_code absent; fs::exists(path, absent) && !fs::is_regular_file(path)) {
    put(path, bytes, path);  // A pipe or a device must not be renamed over.
    return;
  }
  Draft draft(path);
  put(draft.path(), bytes, path);
  draft.replace_target();
}

Path write_new_file(const Path& path, std::string_view bytes) {
  Draft draft(path);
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

Path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

std::string lowercase_extension(const Path& path) { return lowercase(path.extension().string()); }

}  // namespace tt
