#pragma once

#include <gmock/gmock.h>

#include "core/error.hpp"

/// The statement throws `Kind`, with `words` in its message.
#define EXPECT_REFUSED(statement, Kind, words) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<Kind>(testing::HasSubstr(words)))
