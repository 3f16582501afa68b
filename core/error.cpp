#include "core/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <new>
#include <numeric>

namespace tt {
namespace {

bool same_letter(unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& name) -> std::size_t {
    const bool abbreviated = unknown.size() > 2 && name.starts_with(unknown);
    return abbreviated ? 1 : edit_distance(unknown, name);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= (unknown.size() + 2) / 3) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  return fmt::format("choose from {}", fmt::join(known, ", "));
}

std::size_t place_among(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, name);
  if (found == known.end())
    throw UsageError("unknown {} '{}'; {}", what, name, suggest(name, {known.begin(), known.end()}));
  return found - known.begin();
}

std::string message_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

}  // namespace tt
