#include "core/cuda/toolkit.hpp"

#include <cstdlib>

#include "core/param.hpp"

namespace tt::cuda {
namespace {

/// Relative entries are left out, so that nothing is ever loaded from the working directory.
std::vector<Path> folders_in(const char* list) {
  std::vector<Path> folders;
  for (const std::string& entry : split(list != nullptr ? list : "", ":")) {
    if (entry.starts_with('/')) folders.emplace_back(entry);
  }
  return folders;
}

std::vector<Path> library_folders() {
  std::vector<Path> folders = folders_in(TEXELTAP_CUDA_LIBRARY_PATH);
  for (const Path& toolkit : listed_toolkits()) folders.insert(folders.end(), {toolkit / "lib64", toolkit / "lib"});
  return folders;
}

}  // namespace

std::vector<Path> listed_toolkits() { return folders_in(std::getenv("TEXELTAP_CUDA_PATH")); }

std::optional<Path> find_in_toolkit(const std::string& file) {
  for (const Path& folder : library_folders()) {
    if (std::error_code unreadable; std::filesystem::exists(folder / file, unreadable)) return folder / file;
  }
  return std::nullopt;
}

LateLibrary load_from_toolkit(std::string_view name, const std::string& file) {
  return {library_folders(), file, fmt::format("{}, from the CUDA toolkit, cannot be loaded", name)};
}

}  // namespace tt::cuda
