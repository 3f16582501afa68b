// A sweep's table, with a row for each point. `best` may be null.
#pragma once

#include "engine/sweep.hpp"

namespace tt {

std::string csv_of(const Sweep& sweep, const SweepPoint* best);
std::string json_of(const Sweep& sweep, const SweepPoint* best);

}  // namespace tt
