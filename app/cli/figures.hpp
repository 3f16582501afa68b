// The reference of a sweep, and the figures that it shares with `compare`.
#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/headless_runner.hpp"

namespace tt {

/// Loads the one source and the reference, and reports what the user should know about them.
std::vector<NamedFrame> load_with_reference(const Arguments& arguments, HeadlessRunner& runner);

/// A figure that is not finite is null once it is written.
nlohmann::ordered_json to_json(const Comparison& comparison);

}  // namespace tt
