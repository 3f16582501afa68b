#pragma once

#include <imgui.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace tt::ui {

struct Axis {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  std::string title;

  /// One that spans the finite ones among `values`, with a little room beyond.
  static Axis around(std::span<const double> values, std::string title);

  /// From 0 at `low` to 1 at `high`.
  double place(double value) const;
  double value_at(double place) const;
};

/// The height for a chart in the present panel: it grows with the room there is.
float plot_height();

/// A chart with labelled axes, as one item that takes the panel's width. Marks are drawn while it lives.
class Plot {
 public:
  Plot(const char* id, float height, Axis across, Axis up, float room_after = 0);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot() { list_.PopClipRect(); }

  /// Values beyond the axes are brought to the edge.
  ImVec2 at(double x, double y) const;

  /// The reverse, for a place on the screen.
  std::pair<double, double> values_at(ImVec2 place) const;

  /// Values at even steps from the left edge to the right. It breaks at those that are not finite.
  void curve(std::span<const double> values, ImU32 tint) const;

  /// Where the pointer is, from 0 at the left to 1 at the right, or -1 if it is not over the chart.
  double pointed() const;

  ImDrawList& list() const { return list_; }

 private:
  ImDrawList& list_ = *ImGui::GetWindowDrawList();
  Axis across_;
  Axis up_;
  ImVec2 low_;
  ImVec2 high_;
  bool hovered_ = false;
};

}  // namespace tt::ui
