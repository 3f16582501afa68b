// What an array is for, and the shapes that each purpose takes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/array_layout.hpp"

namespace tt {

/// All but the first are overlays. The last three are tables of coordinates.
enum class Role : std::uint8_t { picture, mask, heatmap, flow, boxes, points, lines };

inline constexpr std::array<std::string_view, 7> role_names{"picture", "mask",   "heatmap", "flow",
                                                            "boxes",   "points", "lines"};

constexpr std::string_view name_of(Role role) { return role_names.at(static_cast<int>(role)); }
constexpr bool is_table(Role role) { return role >= Role::boxes; }

/// How many coordinates a row of a table has.
constexpr int columns_of(Role table) { return table == Role::points ? 2 : 4; }

/// Throws a `UsageError` if the array has the wrong shape for that table, or too many rows.
long long rows_of(Role table, const ArrayLayout& layout);

/// Throws a `UsageError` unless so many pictures of so many channels can be that overlay.
void check_overlay_image(Role role, long long pictures, long long channels);

}  // namespace tt
