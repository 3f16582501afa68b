// nvJitLink, which assembles PTX that has been edited. It is loaded on first use, as NVRTC is.
#include <dlfcn.h>
#include <nvJitLink.h>

#include <array>
#include <memory>

#include "core/error.hpp"
#include "kernels/user/compiler.hpp"

namespace tt::rtc {
namespace {

/// The one that the program was built with or, failing that, the system's.
void* jit_link_library() {
  static void* const library = [] {
    const Path name = fmt::format("libnvJitLink.so.{}", TEXELTAP_CUDA_MAJOR);
    void* handle = dlopen((TEXELTAP_CUDA_LIBRARIES / name).c_str(), RTLD_NOW);
    if (handle == nullptr) handle = dlopen(name.c_str(), RTLD_NOW);
    if (handle == nullptr) throw Error("nvJitLink, from the CUDA toolkit, cannot be loaded: {}", dlerror());
    return handle;
  }();
  return library;
}

/// Every release has the symbols of the first of its major version.
template <class Function>
Function* jit_link_function(const char* name) {
  void* const symbol = dlsym(jit_link_library(), fmt::format("__{}_{}_0", name, TEXELTAP_CUDA_MAJOR).c_str());
  if (symbol == nullptr) throw Error("nvJitLink has no {}", name);
  return reinterpret_cast<Function*>(symbol);
}

#define TT_JIT_LINK(name) jit_link_function<decltype(name)>(#name)

}  // namespace

Compiled link_ptx(const std::string& text, int capability) {
  const std::string architecture = fmt::format("-arch=sm_{}", capability);
  std::array options{architecture.c_str(), "-no-cache"};
  nvJitLinkHandle linker = nullptr;
  if (TT_JIT_LINK(nvJitLinkCreate)(&linker, TEXELTAP_CUDA_MAJOR >= 13 ? 2 : 1, options.data()) != NVJITLINK_SUCCESS)
    throw Error("nvJitLink cannot assemble for sm_{}", capability);
  const std::unique_ptr<nvJitLinkHandle, nvJitLinkResult (*)(nvJitLinkHandle*)> owner(&linker,
                                                                                      TT_JIT_LINK(nvJitLinkDestroy));
  const auto fetch = [&](auto get_size, auto get) {
    std::size_t size = 0;
    get_size(linker, &size);
    std::string bytes(size, '\0');
    if (size > 0) get(linker, bytes.data());
    return bytes;
  };
  if (TT_JIT_LINK(nvJitLinkAddData)(linker, NVJITLINK_INPUT_PTX, text.c_str(), text.size() + 1, "kernel") !=
          NVJITLINK_SUCCESS ||
      TT_JIT_LINK(nvJitLinkComplete)(linker) != NVJITLINK_SUCCESS)
    return {.log = fetch(TT_JIT_LINK(nvJitLinkGetErrorLogSize), TT_JIT_LINK(nvJitLinkGetErrorLog)).c_str()};
  return {fetch(TT_JIT_LINK(nvJitLinkGetLinkedCubinSize), TT_JIT_LINK(nvJitLinkGetLinkedCubin))};
}

}  // namespace tt::rtc
