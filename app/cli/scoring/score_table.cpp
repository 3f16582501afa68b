#include "app/cli/scoring/score_table.hpp"

#include <algorithm>

#include "app/cli/scoring/metric_formats.hpp"
#include "app/common/measurement_text.hpp"

namespace tt {

void ScoreTable::begin(const Comparison& first) {
  columns_ = {Metric::psnr, Metric::ssim, Metric::max_abs};
  if (first.flip) columns_.push_back(Metric::flip);
  if (first.endpoint_error) columns_.push_back(Metric::endpoint_error);
  if (style_ == Style::json) {
    fmt::print(file_, "  \"rows\": [");
    return;
  }
  for (const Metric metric : columns_) {
    const std::string_view name = metric_names.at(static_cast<int>(metric));
    style_ == Style::csv ? fmt::print(file_, "{},", name) : fmt::print(file_, "{:<11} ", name);
  }
  fmt::print(file_, "name\n");
}

/// The name comes last, as it may be of any length.
void ScoreTable::write_row(const std::string& name, const Comparison& comparison) {
  for (const Metric metric : columns_) {
    const double value = value_of(comparison, metric);
    if (style_ == Style::csv) {
      fmt::print(file_, "{},", number_cell(value));
    } else {
      const std::size_t width = std::max<std::size_t>(11, metric_names.at(static_cast<int>(metric)).size());
      fmt::print(file_, "{:<{}} ", std::isnan(value) ? "none" : number_text(value), width);
    }
  }
  std::string line = name;
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
  fmt::print(file_, "{}\n", style_ == Style::csv ? text_cell(name) : line);
}

void ScoreTable::add(const Score& score) {
  const bool first = columns_.empty();
  if (first) begin(score.comparison);
  style_ == Style::json ? fmt::print(file_, "{}\n    {}", first ? "" : ",", json_text(to_json(score), -1))
                        : write_row(score.name, score.comparison);
}

void ScoreTable::finish(const ScoreSummary& summary) {
  if (columns_.empty()) return;
  if (style_ == Style::json) {
    fmt::print(file_, "\n  ],\n");
    return;
  }
  if (style_ == Style::text) fmt::print(file_, "\n");
  write_row(fmt::format("mean of {}", summary.count()), summary.mean());
  write_row("worst: " + summary.worst().name, summary.worst().comparison);
}

}  // namespace tt
