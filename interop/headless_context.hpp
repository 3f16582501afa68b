#pragma once

namespace tt {

/// An OpenGL context with no window or display, through EGL. It is on an NVIDIA GPU if there is one, and is current on
/// the thread that made it until it is destroyed.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  bool open(void* device);
  void close() noexcept;

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace tt
