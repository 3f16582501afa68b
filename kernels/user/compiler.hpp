// From a user's file to machine code: through NVRTC, the guard and nvJitLink for a GPU, and the system's C++ compiler
// for the CPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/embedded.hpp"
#include "kernels/user/build_options.hpp"
#include "kernels/user/ptx/guard.hpp"
#include "kernels/user/source.hpp"

namespace tt::rtc {

struct Compiled {
  std::string code;  ///< A cubin, PTX or a shared library. Empty if compiling failed.
  std::string log;
  std::map<std::string, std::string> symbols;  ///< By the C++ names that were asked about.
  std::optional<ptx::GuardPlan> guard;
};

struct Ptx {
  std::string text;
  ptx::Module module;
  std::map<std::string, std::string> symbols;
};

// These three keep their results on disk, by content, and throw an `Error` whose lines start with `FILE:LINE:`. For a
// target that is the CPU, the first two compile for the oldest GPU, so that errors show there too.
Ptx compile_to_ptx(const KernelSource& source, const std::string& unit, const std::vector<std::string>& names,
                   const Target& target);
Compiled assemble(const KernelSource& source, const Ptx& ptx, const std::vector<std::string>& entries,
                  const Target& target, bool guarded);
Compiled compile_for_cpu(const KernelSource& source, const std::string& unit);

/// Adds the parameter `guard`, and says whether it is on.
bool choose_guard(BuildOptions& options);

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

// The rest is in cuda/. The first call loads its library, or throws an `Error`.
std::string nvrtc_version();

/// Gives PTX if the options name a virtual architecture. `wanted` names the functions and variables whose symbols to
/// look up. `headers` can be included by their paths. With `precompile`, the includes that the text starts with are
/// kept for later calls.
Compiled compile_with_nvrtc(const std::string& text, const std::vector<std::string>& options,
                            const std::vector<std::string>& wanted, std::span<const EmbeddedFile> headers = {},
                            bool precompile = false);

Compiled link_ptx(const std::string& text, int capability);

}  // namespace tt::rtc
