// What NVIDIA's tools are told, through NVTX. With none attached it costs next to nothing.
#pragma once

#include <cstddef>

#include "core/cuda/device.hpp"

namespace tt {

/// Names a scope in Nsight's timeline.
class TraceRange {
 public:
  explicit TraceRange(const char* name) { push(name); }
  TraceRange(const TraceRange&) = delete;
  TraceRange& operator=(const TraceRange&) = delete;
  ~TraceRange() { pop(); }

 private:
  static void push(const char* name);
  static void pop();
};

/// Tells Compute Sanitizer that device memory holds values, where it cannot have seen them written.
void mark_initialised(const void* memory, std::size_t bytes, StreamHandle stream);

}  // namespace tt
