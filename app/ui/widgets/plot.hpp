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

  /// Returns an axis that spans the finite `values`, with a small margin.
  static Axis around(std::span<const double> values, std::string title);

  /// Returns the position of `value` along the axis, from 0 at `low` to 1 at `high`.
  double place(double value) const;
  double value_at(double place) const;
};

/// Returns the height for a chart in the current panel, which grows with the available space.
float plot_height();

/// A chart with labelled axes, as one item that fills the panel's width. Draw its contents while the object exists.
class Plot {
 public:
  Plot(const char* id, float height, Axis across, Axis up, float room_after = 0);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot() { list_.PopClipRect(); }

  /// Converts data values to a screen position. Values beyond the axes are clamped to the edge.
  ImVec2 at(double x, double y) const;

  /// Converts a screen position to data values. It is the inverse of `at`.
  std::pair<double, double> values_at(ImVec2 place) const;

  /// Draws a curve through evenly spaced values, from the left edge to the right. Non-finite values leave gaps.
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
