#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <typeinfo>

#include "kernels/filters/colour/affine_map.hpp"

namespace tt {

/// A type's name as C++ spells it, such as "tt::cuda::TensorBlur<2>".
std::string name_of(const std::type_info& type);

/// A type-erased filter, part of a recipe or measure, with its parameter values and the properties that the compiler
/// may assume. kernels/filter.hpp explains the properties. Copies share the values, which are immutable.
class Operation {
 public:
  Operation() = default;

  template <class Value>
  explicit Operation(const Value& value)
      : monotonic(requires { Value::monotonic; }),
        keeps_unit_range(requires { Value::keeps_unit_range; }),
        local(requires { Value::local; }),
        type_(&typeid(Value)),
        value_(std::make_shared<Value>(value)),
        size_(std::is_trivially_copyable_v<Value> ? sizeof(Value) : 0) {
    if constexpr (requires { Value::affine; }) affine = AffineMap::of(value);
    if constexpr (requires { value.channelwise(); }) {
      channelwise = value.channelwise();
    } else {
      channelwise = requires { Value::channelwise; };
    }
    if constexpr (requires { value.structure; }) {
      static_assert(sizeof(value.structure) <= sizeof(structure) &&
                    std::has_unique_object_representations_v<decltype(value.structure)>);
      std::memcpy(&structure, &value.structure, sizeof(value.structure));
    }
  }

  explicit operator bool() const { return type_ != nullptr; }

  /// Returns the stored value, or null if its type is not `Value`.
  template <class Value>
  const Value* as() const {
    return type_ != nullptr && *type_ == typeid(Value) ? static_cast<const Value*>(value_.get()) : nullptr;
  }

  std::string type_name() const { return name_of(*type_); }

  /// The stored value's bytes, as they are passed to a kernel.
  std::span<const unsigned char> bytes() const { return {static_cast<const unsigned char*>(value_.get()), size_}; }

  std::optional<AffineMap> affine;
  bool monotonic = false;
  bool keeps_unit_range = false;
  bool local = false;
  bool channelwise = false;
  int part = -1;  ///< Identifies a part of the stack by the number of the image that it produces before fusion.
  unsigned long long structure = 0;  ///< The bytes of the value's `structure` member.

 private:
  const std::type_info* type_ = nullptr;
  std::shared_ptr<const void> value_;
  std::size_t size_ = 0;
};

}  // namespace tt
