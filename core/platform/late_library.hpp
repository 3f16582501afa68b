#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/platform/files.hpp"

namespace tt {

/// A shared C library that is loaded with `dlopen` on first use, so that it costs nothing at start-up. It is never
/// unloaded.
class LateLibrary {
 public:
  /// Loads `file`, a name such as "libheif.so.1". On failure, throws an `Error` that names `purpose`, the feature that
  /// needs the library, and the Debian package to install.
  LateLibrary(std::string_view purpose, const std::string& file);

  /// Looks for `file` in `folders` before the system's. On failure, throws an `Error` that starts with `failure`.
  LateLibrary(const std::vector<Path>& folders, const std::string& file, std::string_view failure);

  template <class Function>
  Function* find(const std::string& name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

  /// The directory in which the library was found.
  Path folder() const;

 private:
  void* symbol(const std::string& name) const;

  void* handle_ = nullptr;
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
