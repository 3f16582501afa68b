#pragma once

namespace tt {

/// An EGL OpenGL context with no window or display. It is on the first CUDA device if that supports OpenGL, and stays
/// current on the creating thread until it is destroyed.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// Whether a headless context is current on the calling thread.
  static bool is_current();

 private:
  bool open(void* device);
  void close() noexcept;

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace tt
