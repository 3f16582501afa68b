#pragma once

#include <utility>

namespace tt {

/// A move-only RAII owner of a C API handle, whose zero value means "none". `Release` frees the handle. Its result is
/// ignored, because a destructor cannot report errors.
template <class T, auto Release>
class Handle {
 public:
  Handle() = default;
  explicit Handle(T value) : value_(value) {}
  Handle(Handle&& other) noexcept : value_(std::exchange(other.value_, T{})) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(value_, other.value_);
    other.reset();
    return *this;
  }
  ~Handle() { reset(); }

  T get() const { return value_; }
  explicit operator bool() const { return value_ != T{}; }

  /// For calls that return the new handle through a pointer.
  T* out() {
    reset();
    return &value_;
  }

  void reset() noexcept {
    if (*this) static_cast<void>(Release(std::exchange(value_, T{})));
  }

 private:
  T value_{};
};

}  // namespace tt
