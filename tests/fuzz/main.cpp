// libFuzzer's entry points. TEXELTAP_FUZZ_TARGET names the target, and the last argument is the folder for its corpus.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/error.hpp"
#include "core/platform/files.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const tt::test::FuzzTarget& chosen_target() {
  static const tt::test::FuzzTarget target = [] {
    const auto all = tt::test::fuzz_targets();
    std::vector<std::string_view> names(all.size());
    std::ranges::transform(all, names.begin(), &tt::test::FuzzTarget::name);
    const char* const name = std::getenv("TEXELTAP_FUZZ_TARGET");
    return all[tt::place_among("TEXELTAP_FUZZ_TARGET", name == nullptr ? "" : name, names)];
  }();
  return target;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const tt::Path folder = (*argv)[*argc - 1];
  for (int number = 0; const std::string& seed : chosen_target().seeds) {
    if (std::filesystem::is_directory(folder)) tt::write_file(folder / fmt::format("seed-{}", number++), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  chosen_target().run({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const tt::Error&) {
  return 0;
}
// NOLINTEND(readability-identifier-naming)
