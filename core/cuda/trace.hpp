// NVTX annotations for NVIDIA's tools. They cost almost nothing when no tool is attached.
#pragma once

#include <cstddef>

#include "core/cuda/device.hpp"

namespace tt {

/// An NVTX range that names a scope in Nsight's timeline.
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

/// Tells Compute Sanitizer that device memory is initialised. Use it where the tool cannot have seen the writes.
void mark_initialised(const void* memory, std::size_t bytes, StreamHandle stream);

}  // namespace tt
