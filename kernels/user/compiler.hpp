// Compiles a user's file to machine code: with NVRTC, the PTX guard and nvJitLink for a GPU, and with the system's C++
// compiler for the CPU.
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
  std::map<std::string, std::string> symbols;  ///< Maps each requested C++ name to its mangled symbol.
  std::optional<ptx::GuardPlan> guard;
};

struct Ptx {
  std::string text;
  ptx::Module module;
  std::map<std::string, std::string> symbols;
};

// These three functions cache their results on disk, keyed by content, and throw an `Error` whose lines start with
// `FILE:LINE:`. If the target is the CPU, the first two compile for the oldest GPU, so that errors show there too.
Ptx compile_to_ptx(const KernelSource& source, const std::string& unit, const std::vector<std::string>& names,
                   const Target& target);
Compiled assemble(const KernelSource& source, const Ptx& ptx, const std::vector<std::string>& entries,
                  const Target& target, bool guarded);
Compiled compile_for_cpu(const KernelSource& source, const std::string& unit);

/// Adds the parameter `guard`, and returns whether it is on.
bool choose_guard(BuildOptions& options);

/// A temporary directory that the destructor deletes with all its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// Writes a file into the directory and returns its path.
  Path add(const Path& name, std::string_view bytes) const;

  Path path;
};

/// If `TEXELTAP_FORCE_PTX` is set, returns NVRTC's option for the PTX of the oldest supported GPU. That
/// lets a newer GPU test the code that such a one would run.
std::optional<std::string> forced_architecture();

// The functions below are defined in cuda/. Each throws an `Error` if its library is missing.
std::string nvrtc_version();

/// Identifies NVRTC in a cache key, by its file's path, size and date. Unlike its version, those are known without
/// loading it, which takes longer than all the rest of a cache hit.
std::string nvrtc_identity();

/// Compiles with NVRTC, to PTX if the options name a virtual architecture. `wanted` names the functions and variables
/// whose symbols to look up. `headers` can be included by their paths. With `precompile`, the includes at the start of
/// the text are kept as a precompiled header for later calls.
Compiled compile_with_nvrtc(const std::string& text, const std::vector<std::string>& options,
                            const std::vector<std::string>& wanted, std::span<const EmbeddedFile> headers = {},
                            bool precompile = false);

Compiled link_ptx(const std::string& text, int capability);

}  // namespace tt::rtc
