#pragma once

#include "core/files.hpp"
#include "core/late_library.hpp"

namespace tt::cuda {

/// A library of the CUDA toolkit, which is loaded on first use because it is large. It is looked for in the toolkit
/// that the program was built with, and then in the system. It is never unloaded.
class ToolkitLibrary {
 public:
  /// `name` is for messages. Throws an `Error`.
  ToolkitLibrary(std::string name, const std::string& file);

  template <class Function>
  Function* find(const std::string& function) const {
    return reinterpret_cast<Function*>(symbol(function));
  }

  /// Where it was found.
  Path folder() const;

 private:
  void* symbol(const std::string& function) const;

  std::string name_;
  void* handle_;
};

}  // namespace tt::cuda
