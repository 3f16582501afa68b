#include "interop/share/role.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {

long long rows_of(Role table, const ArrayLayout& layout) {
  constexpr std::array most_rows{10'000, 1'000'000, 100'000};
  constexpr std::array shapes{"(N, 4), as x1, y1, x2, y2", "(N, 2), as x, y", "(N, 4) or (N, 2, 2), as x1, y1, x2, y2"};
  const int which = static_cast<int>(table) - static_cast<int>(Role::boxes);
  const auto& axes = layout.axes;
  if (std::ranges::count(axes, 0, &ArrayAxis::size) > 0) return 0;
  const bool pairs = table == Role::lines && axes.size() > 2 && axes.back().size == 2 && axes.end()[-2].size == 2;
  if (axes.size() < 2 || (axes.back().size != columns_of(table) && !pairs))
    throw UsageError("{} have the shape {}, not ({})", name_of(table), shapes.at(which), layout.shape());
  layout.checked_extent();
  long long elements = 1;
  for (const ArrayAxis& axis : axes) elements *= axis.size;
  const long long rows = elements / columns_of(table);
  if (rows > most_rows.at(which))
    throw UsageError("an overlay has at most {} {}, not {}", most_rows.at(which), name_of(table), rows);
  return rows;
}

void check_overlay_image(Role role, long long pictures, long long channels) {
  if (role == Role::picture || (pictures == 1 && channels == (role == Role::flow ? 2 : 1))) return;
  constexpr std::array needs{"a mask is one channel of labels, such as the argmax of scores",
                             "a heat map is one channel", "flow is two channels"};
  throw UsageError("{}, and this has {}", needs.at(static_cast<int>(role) - 1), pictures * channels);
}

}  // namespace tt
