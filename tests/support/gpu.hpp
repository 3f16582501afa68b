#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "core/cuda/device.hpp"

/// Skips the test, or fails it if TEXELTAP_REQUIRE_GPU is set.
#define TT_SKIP_GPU_TEST(reason)                                          \
  if (std::getenv("TEXELTAP_REQUIRE_GPU") != nullptr) FAIL() << (reason); \
  GTEST_SKIP() << (reason)

#define TT_NEED_CUDA()                                                            \
  if (const tt::CudaStatus cuda_status = tt::probe_cuda(); !cuda_status.usable) { \
    TT_SKIP_GPU_TEST(cuda_status.setup_error.cause);                              \
  }
