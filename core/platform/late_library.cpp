#include "core/platform/late_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include "core/text.hpp"

namespace tt {
namespace {

/// Debian names a package after its library: "libEGL.so.1" is in libegl1, and "libraw_r.so.20" in libraw20.
std::string package_of(const std::string& file) {
  return lowercase(file.substr(0, file.find_first_of("_.")) + file.substr(file.find(".so.") + 4));
}

}  // namespace

LateLibrary::LateLibrary(std::string_view purpose, const std::string& file)
    : LateLibrary({}, file, fmt::format("{} needs the package {}", purpose, package_of(file))) {}

LateLibrary::LateLibrary(const std::vector<Path>& folders, const std::string& file, std::string_view failure) {
  for (const Path& folder : folders) {
    if (handle_ == nullptr) handle_ = dlopen((folder / file).c_str(), RTLD_NOW);
  }
  if (handle_ == nullptr) handle_ = dlopen(file.c_str(), RTLD_NOW);
  if (handle_ == nullptr) throw Error("{}: {}", failure, dlerror());
}

Path LateLibrary::folder() const {
  const link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return Path(map->l_name).parent_path();
}

void* LateLibrary::symbol(const std::string& name) const {
  if (void* const found = dlsym(handle_, name.c_str())) return found;
  throw Error("{}", dlerror());
}

}  // namespace tt
