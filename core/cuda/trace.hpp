#pragma once

namespace tt {

/// Names a scope in Nsight's timeline, through NVTX.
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

}  // namespace tt
