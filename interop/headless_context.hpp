#pragma once

namespace tt {

/// An OpenGL context with no window or display, through EGL. It is on CUDA's first GPU if that can draw, and is current
/// on the thread that made it until it is destroyed.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// Whether the calling thread has one.
  static bool is_current();

 private:
  bool open(void* device);
  void close() noexcept;

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace tt
