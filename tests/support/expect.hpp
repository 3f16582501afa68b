#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "core/error.hpp"

/// Expects the statement to throw `Kind`, with `words` in its message.
#define EXPECT_REFUSED(statement, Kind, words) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<Kind>(testing::HasSubstr(words)))

namespace tt::test {

/// Returns an optional's value, and ends the test if it is empty.
template <class T>
T required(std::optional<T> value) {
  if (!value) throw Error("a value is missing");
  return *std::move(value);
}

}  // namespace tt::test
