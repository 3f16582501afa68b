#pragma once

#include <dlfcn.h>

#include <memory>
#include <regex>
#include <string>

#include "core/error.hpp"

namespace tt {

/// A C library that is loaded when it is first needed, so that it costs nothing at start-up. It is never unloaded.
class LateLibrary {
 public:
  /// `purpose` is what needs it, and `file` is as "libheif.so.1". Throws an `Error` that names Debian's package.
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

/// An object of such a library, with the function that frees it.
template <class T, class Free>
std::shared_ptr<T> owned(T* object, Free* release) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

}  // namespace tt

/// The function of that name, with the type that its header declares.
#define TT_LATE(library, function) (library)().find<decltype(function)>(#function)
