#pragma once

#include <utility>

namespace tt {

/// Move-only owner of a C API's handle, whose zero value means "none". `Release` frees it, and its result is dropped,
/// as a destructor has nobody to tell.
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
