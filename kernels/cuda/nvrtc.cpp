// NVRTC, loaded on first use: it is 100 MB that most starts do not need.
#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "core/cuda/toolkit.hpp"
#include "core/error.hpp"
#include "kernels/user/compiler.hpp"

namespace tt::rtc {
namespace {

std::string library_name() { return fmt::format("libnvrtc.so.{}", TEXELTAP_CUDA_MAJOR); }

struct Library : LateLibrary {
  Library() : LateLibrary(cuda::load_from_toolkit("NVRTC", library_name())) {
    int major = 0;
    int minor = 0;
    find<decltype(nvrtcVersion)>("nvrtcVersion")(&major, &minor);
    has_cache = std::pair(major, minor) >= std::pair(12, 9);
    version = fmt::format("{}.{}", major, minor);
    // NVRTC asks for its built-ins by name, and does not look beside itself.
    dlopen((folder() / fmt::format("libnvrtc-builtins.so.{}", version)).c_str(), RTLD_NOW);

    // pip may have put the headers' wheels into another folder than NVRTC's.
    std::vector<Path> toolkits = cuda::listed_toolkits();
    toolkits.insert(toolkits.begin(), folder().parent_path());
    for (const Path& toolkit : toolkits) {
      for (const char* headers : {"include", "include/cccl"})  // CUB is in the second from CUDA 13 on.
        include_options.push_back("-I" + (toolkit / headers).string());
    }
  }

  std::string version;
  bool has_cache = false;
  std::vector<std::string> include_options;  ///< For the toolkit's headers, such as cuda_fp16.h.
};

const Library& nvrtc() {
  static const Library library;
  return library;
}

}  // namespace

std::string nvrtc_version() { return nvrtc().version; }

std::string nvrtc_identity() {
  static const std::string identity = [] {
    // Only the dynamic loader knows where the system's own copy is.
    const std::optional<Path> found = cuda::find_in_toolkit(library_name());
    const Path file = real_path(found ? *found : nvrtc().folder() / library_name());
    return fmt::format("{} {} {}", file.string(), std::filesystem::file_size(file),
                       std::filesystem::last_write_time(file).time_since_epoch().count());
  }();
  return identity;
}

Compiled compile_with_nvrtc(const std::string& text, const std::vector<std::string>& options,
                            const std::vector<std::string>& wanted, std::span<const EmbeddedFile> headers,
                            bool precompile) {
  const Library& library = nvrtc();
  std::vector<const char*> words;
  for (const auto* const list : {&options, &library.include_options})
    std::ranges::transform(*list, std::back_inserter(words), &std::string::c_str);
  if (library.has_cache) words.push_back("-no-cache");  // Ours comes first, so it would only be written to.

  std::deque<std::string> terminated;
  if (precompile && library.has_cache) {
    static const ScratchFolder folder;  // A precompiled header serves only the process that made it.
    words.insert(words.end(),
                 {"-pch", "-pch-messages=false", terminated.emplace_back("-pch-dir=" + folder.path.string()).c_str()});
  }
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const EmbeddedFile& header : headers) {
    names.push_back(terminated.emplace_back(header.path).c_str());
    texts.push_back(terminated.emplace_back(header.bytes).c_str());
  }
  nvrtcProgram program = nullptr;
  if (TT_LATE(nvrtc, nvrtcCreateProgram)(&program, text.c_str(), "texeltap", static_cast<int>(names.size()),
                                         texts.data(), names.data()) != NVRTC_SUCCESS)
    throw Error("NVRTC could not start");
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            TT_LATE(nvrtc, nvrtcDestroyProgram));
  const auto fetch = [&](auto get_size, auto get) {
    std::size_t size = 0;
    get_size(program, &size);
    std::string bytes(size, '\0');
    get(program, bytes.data());
    return bytes;
  };
  for (const std::string& name : wanted) TT_LATE(nvrtc, nvrtcAddNameExpression)(program, ('&' + name).c_str());
  const nvrtcResult result = TT_LATE(nvrtc, nvrtcCompileProgram)(program, static_cast<int>(words.size()), words.data());
  Compiled compiled{.log = fetch(TT_LATE(nvrtc, nvrtcGetProgramLogSize), TT_LATE(nvrtc, nvrtcGetProgramLog))};
  std::erase(compiled.log, '\0');
  if (result != NVRTC_SUCCESS) {
    compiled.log += TT_LATE(nvrtc, nvrtcGetErrorString)(result);
    return compiled;
  }
  compiled.code = fetch(TT_LATE(nvrtc, nvrtcGetCUBINSize), TT_LATE(nvrtc, nvrtcGetCUBIN));
  if (compiled.code.empty()) {
    compiled.code = fetch(TT_LATE(nvrtc, nvrtcGetPTXSize), TT_LATE(nvrtc, nvrtcGetPTX));
    std::erase(compiled.code, '\0');
  }
  for (const std::string& name : wanted) {
    const char* symbol = "";
    TT_LATE(nvrtc, nvrtcGetLoweredName)(program, ('&' + name).c_str(), &symbol);
    compiled.symbols[name] = symbol;
  }
  return compiled;
}

}  // namespace tt::rtc
