// nvJitLink, which assembles PTX that has been edited. It is loaded on first use, as NVRTC is.
#include <nvJitLink.h>

#include <array>
#include <memory>

#include "core/cuda/toolkit.hpp"
#include "core/error.hpp"
#include "kernels/user/compiler.hpp"

namespace tt::rtc {
namespace {

const LateLibrary& jit_link() {
  static const LateLibrary library =
      cuda::load_from_toolkit("nvJitLink", fmt::format("libnvJitLink.so.{}", TEXELTAP_CUDA_MAJOR));
  return library;
}

/// Every release has the symbols of the first of its major version.
template <class Function>
Function* jit_link_function(const char* name) {
  return jit_link().find<Function>(fmt::format("__{}_{}_0", name, TEXELTAP_CUDA_MAJOR));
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
      TT_JIT_LINK(nvJitLinkComplete)(linker) != NVJITLINK_SUCCESS) {
    const std::string log = fetch(TT_JIT_LINK(nvJitLinkGetErrorLogSize), TT_JIT_LINK(nvJitLinkGetErrorLog));
    return {.log = log.substr(0, log.find('\0'))};
  }
  return {fetch(TT_JIT_LINK(nvJitLinkGetLinkedCubinSize), TT_JIT_LINK(nvJitLinkGetLinkedCubin))};
}

}  // namespace tt::rtc
