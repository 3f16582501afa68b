#pragma once

#include <cstdint>
#include <cstdio>

#include "engine/score.hpp"

namespace tt {

/// Streams one table row for each picture of a data set, so that no rows have to be kept in memory.
class ScoreTable {
 public:
  enum class Style : std::uint8_t { text, csv, json };

  /// In the JSON style, the table is written as the "rows" member of an object, followed by a comma.
  ScoreTable(std::FILE* file, Style style) : file_(file), style_(style) {}

  void add(const Score& score);

  /// Adds the mean and worst rows, except in JSON, where the caller writes them. It writes nothing if there were no
  /// rows.
  void finish(const ScoreSummary& summary);

 private:
  void begin(const Comparison& first);
  void write_row(const std::string& name, const Comparison& comparison);

  std::FILE* file_;
  Style style_;
  std::vector<Metric> columns_;  ///< Empty until the first row.
};

}  // namespace tt
