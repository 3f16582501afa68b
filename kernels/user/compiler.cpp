#include "kernels/user/compiler.hpp"

#include <fmt/ranges.h>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/param.hpp"
#include "core/platform/code_cache.hpp"
#include "core/platform/subprocess.hpp"

namespace tt::rtc {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_capability = 75;
constexpr const char* missing_return_is_an_error = "--diag-error=117,940";
constexpr std::size_t most_error_lines = 8;

/// What a file may include, so that nvcc builds it too.
constexpr std::array<EmbeddedFile, 2> public_headers{
    {{"texeltap/kernel.hpp", ""}, {"texeltap/vectors.hpp", "#include \"kernels/sdk/vectors.hpp\""}}};

/// The built-in filters and algorithms are embedded too, for generated kernels.
bool is_header(const EmbeddedFile& file) {
  return file.path.ends_with(".hpp") && !file.path.starts_with("kernels/filters/") &&
         !file.path.starts_with("kernels/cuda/");
}

std::string system_compiler() {
  const char* const chosen = std::getenv("CXX");
  return chosen != nullptr && chosen[0] != 0 ? chosen : "c++";
}

/// Ours, and those that stand in for the standard library's.
const std::vector<EmbeddedFile>& gpu_headers() {
  static const std::vector<EmbeddedFile> headers = [] {
    std::vector<EmbeddedFile> all;
    std::ranges::copy_if(embedded_files(), std::back_inserter(all), is_header);
    for (const char* const name :
         {"algorithm", "assert.h", "cassert", "cfloat", "climits", "cmath", "cstddef", "cstdint", "cstdio",
          "cuda_runtime.h", "float.h", "limits.h", "math.h", "stddef.h", "stdint.h", "stdio.h"})
      all.push_back({name, "#include \"kernels/sdk/standard.hpp\""});
    all.insert(all.end(), public_headers.begin(), public_headers.end());
    return all;
  }();
  return headers;
}

std::string cache_key(const KernelSource& source, const std::string& compiler, const std::string& unit) {
  static const std::string headers = [] {
    std::string all;
    for (const EmbeddedFile& file : embedded_files()) all += is_header(file) ? file.bytes : "";
    return hash_of(all);
  }();
  return fmt::format("{} {}\n{}{}", compiler, headers, unit, source.whole);
}

/// The compiler reads some includes for itself, and they may have been saved since.
bool is_current(const KernelSource& source) { return source.plain || KernelSource::read(source.path) == source; }

int capability_for(const Target& target) { return target.capability == 0 ? oldest_capability : target.capability; }

/// NVRTC writes `FILE(LINE):`.
std::string with_colons(std::string line) {
  const std::size_t close = line.find("): ");
  const std::size_t open = line.rfind('(', close);
  if (close == std::string::npos || open == std::string::npos || !parse_count(line.substr(open + 1, close - open - 1)))
    return line;
  line[open] = ':';
  return line.erase(close, 1);
}

/// An error in our own headers, as from a parameter of the wrong type, is put down to the user's file.
std::string errors_in(const std::string& log, const KernelSource& source, const Path& headers) {
  std::vector<std::string> errors;
  std::string place = source.path.string() + ":1";
  for (const std::string& raw : split(log, "\n")) {
    const std::string line = with_colons(raw);
    const std::size_t error =
        std::min({line.find(": error"), line.find(": fatal error"), line.find(": catastrophic error")});
    if (error == std::string::npos && line.starts_with(source.path.string()) &&
        line.find(":   required from") != std::string::npos)
      place = line.substr(0, line.find(":   "));
    if (error == std::string::npos || errors.size() == most_error_lines) continue;
    const bool ours =
        line.starts_with(headers.string()) || line.starts_with("texeltap:") || line.starts_with("__nv_name_map:");
    if (!ours || errors.empty()) errors.push_back(ours ? place + line.substr(error) : line);
  }
  return errors.empty() ? fmt::format("{}: {}", place, log.substr(0, 1000))
                        : fmt::format("{}", fmt::join(errors, "\n"));
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string name = (fs::temp_directory_path() / "texeltap-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}: {}", name, std::strerror(errno));
  path = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code stays;
  fs::remove_all(path, stays);
}

Path ScratchFolder::add(const Path& name, std::string_view bytes) const {
  Path file = path / name;
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
    throw Error("cannot write {}: {}", file.string(), std::strerror(errno));
  return file;
}

std::optional<std::string> forced_architecture() {
  if (std::getenv("TEXELTAP_FORCE_PTX") == nullptr) return std::nullopt;
  return fmt::format("-arch=compute_{}", oldest_capability);
}

Ptx compile_to_ptx(const KernelSource& source, const std::string& unit, const std::vector<std::string>& names,
                   const Target& target) {
  const std::string architecture =
      forced_architecture().value_or(fmt::format("-arch=compute_{}", capability_for(target)));
  // An entry is each name's symbol on a line of its own, and then the PTX.
  const CachedCode cached(
      cache_key(source, fmt::format("{} {} {}", nvrtc_identity(), architecture, fmt::join(names, " ")), unit));
  std::optional<std::string> entry = cached.read();
  if (!entry) {
    std::vector<std::string> options{"-std=c++20", "-default-device", "-lineinfo", missing_return_is_an_error,
                                     architecture};
    if (!source.plain) options.push_back(fmt::format("-I{}", fs::absolute(source.path).parent_path().string()));
    const Compiled compiled = compile_with_nvrtc(unit, options, names, gpu_headers(), unit.starts_with("#include <"));
    if (compiled.code.empty()) throw Error("{}", errors_in(compiled.log, source, "kernels/sdk/"));
    entry.emplace();
    for (const std::string& name : names) *entry += compiled.symbols.at(name) + '\n';
    *entry += compiled.code;
    if (is_current(source)) cached.write(*entry);
  }
  Ptx ptx{*entry};
  for (const std::string& name : names)
    ptx.text.erase(0, (ptx.symbols[name] = ptx.text.substr(0, ptx.text.find('\n'))).size() + 1);
  try {
    ptx.module =
        ptx::Module::parse(ptx.text, [&](const std::string& file) { return source.files.contains(real_path(file)); });
  } catch (const Error& error) {
    throw Error("{}:1: error: its inline assembly has {}, which texeltap cannot read", source.path.string(),
                error.what());
  }
  return ptx;
}

Compiled assemble(const KernelSource& source, const Ptx& ptx, const std::vector<std::string>& entries,
                  const Target& target, bool guarded) {
  ptx::Guarded code = guarded ? ptx::guard(ptx.module, entries, source.path.string()) : ptx::Guarded{ptx.text};
  const CachedCode cached(fmt::format("{} sm_{}\n{}", nvrtc_identity(), capability_for(target), code.text));
  Compiled compiled{cached.read().value_or("")};
  if (compiled.code.empty()) {
    compiled = link_ptx(code.text, capability_for(target));
    if (compiled.code.empty()) throw Error("{}:1: error: {}", source.path.string(), compiled.log.substr(0, 1000));
    cached.write(compiled.code);
  }
  if (guarded) compiled.guard = std::move(code.plan);
  return compiled;
}

Compiled compile_for_cpu(const KernelSource& source, const std::string& unit) {
  const CachedCode cached(cache_key(source, system_compiler(), unit));
  if (auto code = cached.read()) return {std::move(*code)};
  const ScratchFolder scratch;
  for (const EmbeddedFile& file : embedded_files()) {
    if (is_header(file)) scratch.add(file.path, file.bytes);
  }
  for (const EmbeddedFile& file : public_headers) scratch.add(file.path, file.bytes);
  const Path library = scratch.path / "kernel.so";
  std::vector<std::string> words = split(system_compiler(), " ");
  words.insert(words.end(), {"-std=c++20", "-O2", "-Werror=return-type", "-fno-math-errno", "-shared", "-fPIC",
                             "-fvisibility=hidden", "-Wl,--no-undefined"});
  words.insert(words.end(), {"-iquote", scratch.path, "-I", scratch.path, "-iquote",
                             fs::absolute(source.path).parent_path(), "-o", library, scratch.add("kernel.cpp", unit)});
  const auto end = run_program(words, Captured::output_and_errors);
  if (!end)
    throw Error("without a GPU, a kernel file needs a C++ compiler, and {} cannot be started; CXX names another",
                system_compiler());
  if (end->status != 0) throw Error("{}", errors_in(end->output, source, scratch.path));
  Compiled compiled{read_file(library)};
  if (is_current(source)) cached.write(compiled.code);
  return compiled;
}

bool choose_guard(BuildOptions& options) {
  return options.choose("guard", "on|off", "on",
                        "Tests every access on a GPU. Without it, a wrong one can hang the card's drawing.") == "on";
}

}  // namespace tt::rtc
