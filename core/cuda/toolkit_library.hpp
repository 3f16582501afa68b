#pragma once

#include "core/files.hpp"
#include "core/late_library.hpp"

namespace tt::cuda {

/// A CUDA toolkit library, which is loaded on first use because it is large. It is searched for in the toolkit that the
/// program was built with, and then on the system. It is never unloaded.
class ToolkitLibrary {
 public:
  /// Loads `file`, or throws an `Error`. `name` is used in messages.
  ToolkitLibrary(std::string name, const std::string& file);

  template <class Function>
  Function* find(const std::string& function) const {
    return reinterpret_cast<Function*>(symbol(function));
  }

  /// The directory in which the library was found.
  Path folder() const;

 private:
  void* symbol(const std::string& function) const;

  std::string name_;
  void* handle_ = nullptr;
};

}  // namespace tt::cuda
