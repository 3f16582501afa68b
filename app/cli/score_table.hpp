#pragma once

#include <cstdint>
#include <cstdio>

#include "engine/score.hpp"

namespace tt {

/// Writes a row for each picture of a data set as it comes, so that none has to be kept.
class ScoreTable {
 public:
  enum class Style : std::uint8_t { text, csv, json };

  /// In JSON it writes the member "rows" of an object, with the comma after it.
  ScoreTable(std::FILE* file, Style style) : file_(file), style_(style) {}

  void add(const Score& score);

  /// Adds the rows of the mean and the worst, which JSON leaves to the caller. It writes nothing if there were no rows.
  void finish(const ScoreSummary& summary);

 private:
  void begin(const Comparison& first);
  void write_row(const std::string& name, const Comparison& comparison);

  std::FILE* file_;
  Style style_;
  std::vector<Figure> columns_;  ///< Empty until the first row.
};

}  // namespace tt
