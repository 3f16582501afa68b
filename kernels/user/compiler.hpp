// From a user's file to machine code: through NVRTC for a GPU, and the system's C++ compiler for the CPU.
#pragma once

#include <string>
#include <vector>

#include "core/embedded.hpp"
#include "kernels/user/source.hpp"

namespace tt::rtc {

struct Target {
  int capability = 0;  ///< The GPU's, as 90 for sm_90, or 0 for the CPU.
  bool checked = false;
};

struct Compiled {
  std::string code;   ///< A cubin, or a shared library. Empty if compiling failed.
  std::string entry;  ///< The symbol of the kernel to launch.
  std::string log;
};

/// A `__global__` file becomes a cubin whatever the target. Results are kept on disk, by content. Throws an `Error`
/// whose lines start with `FILE:LINE:`.
Compiled compile(const KernelSource& source, Target target);

/// A folder that goes away with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// Returns the file's path.
  Path add(const Path& name, std::string_view bytes) const;

  Path path;
};

// These two are in cuda/. The first call loads NVRTC, or throws an `Error`.
std::string nvrtc_version();

/// `kernel` is the C++ name of the function whose symbol is wanted. `headers` can be included by their paths.
Compiled compile_with_nvrtc(const std::string& text, const std::vector<std::string>& options, const std::string& kernel,
                            std::span<const EmbeddedFile> headers = {});

}  // namespace tt::rtc
