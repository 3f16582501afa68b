#pragma once

#include <cstdlib>

#include "core/embedded.hpp"
#include "engine/graph/stack.hpp"
#include "kernels/user/user_filter.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {

/// A folder for kernel files, which is also the cache of this process and of its children.
class KernelFolder : public TemporaryFolder {
 public:
  KernelFolder() { setenv("XDG_CACHE_HOME", path().c_str(), 1); }

  /// Writes `text` to a kernel file, and returns its compiled stage. `settings` is the text after the colon in `-f`.
  Stage stage(std::string_view text, const std::string& settings = "", int capability = 0) const {
    const Path file = *this / "mine.cu";
    write_file(file, text);
    Stage made = parse_stage(fmt::format("{}:{}", file.string(), settings));
    made.rebind(build_filter(rtc::KernelSource::read(file), made.target(capability)));
    if (!made.spare.empty()) throw Error("{} was not taken", made.spare.begin()->first);
    made.name = "mine";
    return made;
  }

  Stage example(std::string_view name, const std::string& settings = "", int capability = 0) const {
    return stage(embedded(fmt::format("examples/kernels/{}.cu", name)), settings, capability);
  }
};

}  // namespace tt::test
