// An entry is named by the hash of its key. It holds the hash of that name and the code, and then the code.
#include "core/platform/code_cache.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "core/platform/files.hpp"

namespace tt {
namespace {

namespace fs = std::filesystem;

Path cache_folder() { return user_folder("XDG_CACHE_HOME", ".cache") / "kernels"; }

void remove_oldest(const Path& folder) {
  std::error_code gone;  // Another process may be doing the same.
  std::vector<std::pair<fs::file_time_type, fs::directory_entry>> files;
  for (const auto& entry : fs::directory_iterator(folder)) files.emplace_back(entry.last_write_time(gone), entry);
  std::ranges::sort(files, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [time, entry] : files) {
    const std::uintmax_t size = entry.file_size(gone);
    bytes += gone ? 0 : size;
    if (bytes > CachedCode::most_bytes) fs::remove(entry, gone);
  }
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(std::data(bytes), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::optional<std::string> CachedCode::read() const try {
  const Path file = cache_folder() / name_;
  const std::string bytes = read_file(file);
  std::string code = bytes.substr(std::min(name_.size(), bytes.size()));
  if (!bytes.starts_with(hash_of(name_ + code))) return std::nullopt;
  std::error_code read_only;
  fs::last_write_time(file, fs::file_time_type::clock::now(), read_only);
  return code;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

void CachedCode::write(std::string_view code) const try {
  const Path folder = cache_folder();
  fs::create_directories(folder);
  write_file(folder / name_, hash_of(name_ + std::string(code)).append(code));
  remove_oldest(folder);
} catch (const std::runtime_error&) {
  return;
}

}  // namespace tt
