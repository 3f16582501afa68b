#include "app/cli/scoring/sweep_table.hpp"

#include <algorithm>

#include "app/cli/scoring/metric_formats.hpp"

namespace tt {
namespace {

bool has_worst(const SweepPoint& point) { return point.comparison && !point.scores.worst().name.empty(); }

std::vector<Metric> columns_of(const Sweep& sweep) {
  std::vector columns{Metric::psnr, Metric::ssim, Metric::max_abs};
  if (sweep.aim == Metric::flip) columns.push_back(Metric::flip);
  if (std::ranges::any_of(sweep.points,
                          [](const SweepPoint& point) { return point.comparison && point.comparison->endpoint_error; }))
    columns.push_back(Metric::endpoint_error);
  return columns;
}

}  // namespace

std::string csv_of(const Sweep& sweep, const SweepPoint* best) {
  const std::vector<Metric> columns = columns_of(sweep);
  const Metric aim = sweep.aim.value_or(columns.back() == Metric::endpoint_error ? columns.back() : Metric::psnr);
  const bool data_set = std::ranges::any_of(sweep.points, has_worst);
  std::string csv;
  for (const SweepAxis& axis : sweep.axes) csv += text_cell(axis.label()) + ',';
  for (const Metric metric : columns) csv += fmt::format("{},", metric_names.at(static_cast<int>(metric)));
  if (data_set) csv += fmt::format("worst_{},worst_name,", metric_names.at(static_cast<int>(aim)));
  csv += sweep.by_time ? "right,ms,best,error\n" : "ms,best,error\n";
  for (const SweepPoint& point : sweep.points) {
    const Comparison measurements = point.comparison.value_or(Comparison{.max_abs = NAN});
    for (std::size_t i = 0; i < sweep.axes.size(); ++i) {
      const std::string text = sweep.axes[i].text_of(point.values[i]);
      csv += (text == to_text(point.values[i]) ? text : text_cell(text)) + ',';
    }
    for (const Metric metric : columns) csv += number_cell(value_of(measurements, metric)) + ',';
    const Score worst = point.comparison ? point.scores.worst() : Score{"", measurements};
    if (data_set) csv += fmt::format("{},{},", number_cell(value_of(worst.comparison, aim)), text_cell(worst.name));
    if (sweep.by_time) csv += fmt::format("{:d},", point.is_right());
    csv += fmt::format("{},{:d},{}\n", number_cell(point.comparison ? point.milliseconds : NAN), &point == best,
                       text_cell(point.error));
  }
  return csv;
}

std::string json_of(const Sweep& sweep, const SweepPoint* best) {
  using Json = nlohmann::ordered_json;
  const auto json_of_point = [&](const SweepPoint& point) {
    Json json;
    for (std::size_t i = 0; i < sweep.axes.size(); ++i) {
      const std::string text = sweep.axes[i].text_of(point.values[i]);
      json["values"][sweep.axes[i].label()] = text == to_text(point.values[i]) ? Json(point.values[i]) : Json(text);
    }
    if (sweep.by_time) json["right"] = point.is_right();
    if (point.comparison) json.update(to_json(*point.comparison));
    if (has_worst(point)) json["worst_row"] = to_json(point.scores.worst());
    json.update(point.comparison ? Json{{"ms", point.milliseconds}} : Json{{"error", point.error}});
    return json;
  };
  Json json{{"best", best != nullptr ? json_of_point(*best) : Json()}};
  for (const SweepPoint& point : sweep.points) json["points"].push_back(json_of_point(point));
  return json_text(json) + '\n';
}

}  // namespace tt
