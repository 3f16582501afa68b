#include "kernels/user/compiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/code_cache.hpp"
#include "core/param.hpp"
#include "core/subprocess.hpp"

namespace tt::rtc {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_capability = 75;
constexpr const char* missing_return_is_an_error = "--diag-error=117,940";
constexpr std::size_t most_error_lines = 8;

/// The built-in filters and algorithms are embedded too, for generated kernels.
bool is_header(const EmbeddedFile& file) {
  return file.path.ends_with(".hpp") && !file.path.starts_with("kernels/filters/") &&
         !file.path.starts_with("kernels/cuda/");
}

std::string system_compiler() {
  const char* const chosen = std::getenv("CXX");
  return chosen != nullptr && chosen[0] != 0 ? chosen : "c++";
}

std::string as_literal(std::string_view text) {
  std::string literal;
  for (const unsigned char letter : text)
    literal += letter < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03o}", letter)
                                                               : std::string(1, static_cast<char>(letter));
  return fmt::format("\"{}\"", literal);
}

/// A file with no struct is compiled all the same, as an error in it says more.
std::string unit_of(const KernelSource& source, Target target) {
  std::string unit = target.checked ? "#define TT_CHECKED\n" : "";
  unit += fmt::format("#include \"kernels/sdk/before.hpp\"\n#line 1 {}\n{}\n\n#line 1 \"texeltap\"\n",
                      as_literal(source.path.string()), source.text);
  if (source.filter.empty()) return unit;
  if (!source.kernel.empty()) unit += fmt::format("#define TT_KERNEL {}\n", source.kernel);
  return unit +
         fmt::format("#define TT_FILTER {0}\n#define TT_FILTER_NAME \"{0}\"\n#include \"kernels/sdk/after.hpp\"\n",
                     source.filter);
}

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
    const bool ours = line.starts_with(headers.string()) || line.starts_with("texeltap:");
    if (!ours || errors.empty()) errors.push_back(ours ? place + line.substr(error) : line);
  }
  return errors.empty() ? fmt::format("{}: {}", place, log.substr(0, 1000))
                        : fmt::format("{}", fmt::join(errors, "\n"));
}

Compiled compile_for_cpu(const std::string& unit, const Path& includes, const ScratchFolder& scratch) {
  const Path library = scratch.path / "kernel.so";
  std::vector<std::string> words = split(system_compiler(), " ");
  words.insert(words.end(), {"-std=c++20", "-O2", "-Werror=return-type", "-fno-math-errno", "-shared", "-fPIC",
                             "-fvisibility=hidden", "-Wl,--no-undefined"});
  words.insert(words.end(),
               {"-iquote", scratch.path, "-iquote", includes, "-o", library, scratch.add("kernel.cpp", unit)});
  const auto end = run_program(words, Captured::output_and_errors);
  if (!end)
    throw Error("without a GPU, a kernel file needs a C++ compiler, and {} cannot be started; CXX names another",
                system_compiler());
  return {end->status == 0 ? read_file(library) : "", "texeltap_row", end->output};
}

Compiled compile_afresh(const KernelSource& source, const std::string& unit, int capability) {
  const ScratchFolder scratch;
  for (const EmbeddedFile& file : embedded_files()) {
    if (is_header(file)) scratch.add(file.path, file.bytes);
  }
  const Path includes = fs::absolute(source.path).parent_path();
  const std::string kernel = source.kernel.empty() ? "::tt::rtc::texeltap_pixels" : source.kernel;
  Compiled compiled =
      capability == 0
          ? compile_for_cpu(unit, includes, scratch)
          : compile_with_nvrtc(
                unit,
                {"-std=c++20", "-default-device", missing_return_is_an_error, fmt::format("-arch=sm_{}", capability),
                 fmt::format("-I{}", scratch.path.string()), fmt::format("-I{}", includes.string())},
                source.filter.empty() ? "" : kernel);
  if (compiled.code.empty()) throw Error("{}", errors_in(compiled.log, source, scratch.path));
  if (source.filter.empty())
    throw Error("{}:1: error: it holds no struct to be the filter; texeltap new-kernel writes an example",
                source.path.string());
  return compiled;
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

Compiled compile(const KernelSource& source, Target target) {
  const int capability = target.capability == 0 && !source.kernel.empty() ? oldest_capability : target.capability;
  const std::string unit = unit_of(source, target);
  std::string key = fmt::format("{} {}\n{}{}", capability, capability == 0 ? system_compiler() : nvrtc_version(), unit,
                                source.included);
  for (const EmbeddedFile& file : embedded_files()) key += is_header(file) ? file.bytes : "";

  // An entry is the kernel's symbol, a zero byte, and the code.
  const CachedCode cached(key);
  if (const auto bytes = cached.read()) {
    const std::size_t end = bytes->find('\0');
    return {bytes->substr(end + 1), bytes->substr(0, end)};
  }
  Compiled compiled = compile_afresh(source, unit, capability);
  // The compiler read the includes for itself.
  if (KernelSource::read(source.path) == source) cached.write(compiled.entry + '\0' + compiled.code);
  return compiled;
}

}  // namespace tt::rtc
