#include "engine/compiler/compile.hpp"

#include <vector>

#include "core/embedded.hpp"
#include "core/platform/code_cache.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {
namespace {

struct Headers {
  std::vector<EmbeddedFile> files;
  std::string prelude;  ///< Includes every filter.
  std::string hash;
};

Headers find_headers() {
  Headers headers;
  std::string all;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.ends_with(".hpp") && !file.path.ends_with(".cuh")) continue;
    headers.files.push_back(file);
    all.append(file.path).append(file.bytes);
    if (file.path.starts_with("kernels/filters/")) headers.prelude += fmt::format("#include \"{}\"\n", file.path);
  }
  headers.hash = hash_of(all);
  return headers;
}

}  // namespace

std::string compile_generated(const std::string& source, int capability) {
  static const Headers headers = find_headers();
  const std::string architecture = rtc::forced_architecture().value_or(fmt::format("-arch=sm_{}", capability));
  const CachedCode cached(fmt::format("{} {} {}\n{}", rtc::nvrtc_identity(), architecture, headers.hash, source));
  if (auto code = cached.read()) return *code;
  const rtc::Compiled compiled = rtc::compile_with_nvrtc(
      headers.prelude + source, {"-std=c++20", "-default-device", architecture}, {}, headers.files);
  if (compiled.code.empty()) throw Error("NVRTC could not compile a generated kernel:\n{}\n{}", compiled.log, source);
  cached.write(compiled.code);
  return compiled.code;
}

}  // namespace tt
