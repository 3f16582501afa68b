#include "core/cuda/toolkit_library.hpp"

#include <link.h>

#include "core/param.hpp"

namespace tt::cuda {

ToolkitLibrary::ToolkitLibrary(std::string name, const std::string& file) : name_(std::move(name)) {
  for (const std::string& folder : split(TEXELTAP_CUDA_LIBRARY_PATH, ":")) {
    if (handle_ == nullptr) handle_ = dlopen((Path(folder) / file).c_str(), RTLD_NOW);
  }
  if (handle_ == nullptr) handle_ = dlopen(file.c_str(), RTLD_NOW);
  if (handle_ == nullptr) throw Error("{}, from the CUDA toolkit, cannot be loaded: {}", name_, dlerror());
}

Path ToolkitLibrary::folder() const {
  const link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return Path(map->l_name).parent_path();
}

void* ToolkitLibrary::symbol(const std::string& function) const {
  void* const found = dlsym(handle_, function.c_str());
  if (found == nullptr) throw Error("{} has no {}", name_, function);
  return found;
}

}  // namespace tt::cuda
