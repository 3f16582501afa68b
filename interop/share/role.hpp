// The roles of a sent array (an image or a kind of overlay), and the shapes that each role accepts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/pixels/array_layout.hpp"

namespace tt {

/// Every role but `picture` is an overlay. `boxes`, `points` and `lines` are tables of coordinates.
enum class Role : std::uint8_t { picture, mask, heatmap, flow, boxes, points, lines };

inline constexpr std::array<std::string_view, 7> role_names{"picture", "mask",   "heatmap", "flow",
                                                            "boxes",   "points", "lines"};

constexpr std::string_view name_of(Role role) { return role_names.at(static_cast<int>(role)); }
constexpr bool is_table(Role role) { return role >= Role::boxes; }

/// How many coordinates a row of a table has.
constexpr int columns_of(Role table) { return table == Role::points ? 2 : 4; }

/// Returns a table's row count. Throws a `UsageError` if the array has the wrong shape for that role, or too many rows.
long long rows_of(Role table, const ArrayLayout& layout);

/// Throws a `UsageError` unless this batch size and channel count are valid for the overlay `role`.
void check_overlay_image(Role role, long long pictures, long long channels);

}  // namespace tt
