#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "core/error.hpp"

/// The statement throws `Kind`, with `words` in its message.
#define EXPECT_REFUSED(statement, Kind, words) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<Kind>(testing::HasSubstr(words)))

namespace tt::test {

/// Ends the test if there is none.
template <class T>
T required(std::optional<T> value) {
  if (!value) throw Error("a value is missing");
  return *std::move(value);
}

}  // namespace tt::test
