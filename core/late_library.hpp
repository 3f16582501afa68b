#pragma once

#include <dlfcn.h>

#include <memory>
#include <regex>
#include <string>

#include "core/error.hpp"

namespace tt {

/// A shared C library that is loaded with `dlopen` on first use, so that it costs nothing at start-up. It is never
/// unloaded.
class LateLibrary {
 public:
  /// Loads `file`, a name such as "libheif.so.1". On failure, throws an `Error` that names `purpose`, the feature that
  /// needs the library, and the Debian package to install.
  LateLibrary(std::string_view purpose, const std::string& file)
      : handle_(dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ != nullptr) return;
    const std::string cause = dlerror();
    throw Error("{} needs the package {}: {}", purpose,
                std::regex_replace(file, std::regex(R"((_r|_threads)?\.so\.)"), ""), cause);
  }

  template <class Function>
  Function* find(const char* name) const {
    if (void* const function = dlsym(handle_, name)) return reinterpret_cast<Function*>(function);
    throw Error("{}", dlerror());
  }

 private:
  void* handle_;
};

/// Takes ownership of an object that a `LateLibrary` created, to be freed with `release`. Throws `std::bad_alloc` if it
/// is null.
template <class T, class Free>
std::shared_ptr<T> owned(T* object, Free* release) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

}  // namespace tt

/// Looks up `function` in a `LateLibrary`, with the type that the library's header declares.
#define TT_LATE(library, function) (library)().find<decltype(function)>(#function)
