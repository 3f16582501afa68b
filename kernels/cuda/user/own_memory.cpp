#include "kernels/cuda/user/own_memory.hpp"

#include "core/error.hpp"
#include "kernels/cuda/user/staging.hpp"

namespace tt::cuda {

OwnMemoryOnDevice::OwnMemoryOnDevice(const BoundLaunch& launch, UserArguments& arguments, Backend& backend)
    : arguments_(arguments),
      backend_(backend),
      layout_(*arguments.call.program, launch.out.view.desc),
      has_past_(launch.pass.inputs.size() > arguments.images.size()) {
  const auto clear = [&](const PooledBytes& bytes) {
    check(cudaMemsetAsync(bytes.data(), 0, bytes.image()->view.desc.byte_size(), backend.stream()),
          "clear a kernel's memory");
  };
  if (layout_.zeroed_size > 0) clear(zeroed_.emplace(backend, layout_.zeroed_size));
  if (layout_.kept_size == 0) return;
  const PooledBytes& kept = kept_.emplace(backend, layout_.kept_size);
  has_past_ ? copy_bits(launch.images[launch.pass.inputs.back()], kept.image()->view, backend.stream()) : clear(kept);
}

unsigned char* OwnMemoryOnDevice::address_of(const OwnMemory& memory, bool second) const {
  const std::optional<PooledBytes>& bytes = memory.field->memory == Memory::kept && !second ? kept_ : zeroed_;
  return bytes ? bytes->data() + (second ? memory.next_offset : memory.offset) : nullptr;
}

std::vector<ptx::Grant> OwnMemoryOnDevice::grants() const {
  std::vector<ptx::Grant> all;
  for (const OwnMemory& memory : layout_.all) {
    const rtc::Field& field = *memory.field;
    const char* const unnamed = field.kind == rtc::Field::Kind::buffer ? "a buffer" : "an intermediate image";
    for (int side = 0; side < (field.kind == rtc::Field::Kind::ping_pong ? 2 : 1); ++side) {
      all.push_back({field.key[0] != 0 ? field.key : unnamed,
                     reinterpret_cast<std::uint64_t>(address_of(memory, side == 1)),
                     static_cast<std::uint64_t>(memory.size), true});
    }
  }
  return all;
}

ViewData OwnMemoryOnDevice::view_of(const OwnMemory& memory, bool second) const {
  ViewData view = arguments_.out;
  view.reader = {{memory.desc, address_of(memory, second), memory.pitch}, memory.desc.lanes()};
  view.is_given = has_past_ && memory.field->memory == Memory::kept;
  return view;
}

void OwnMemoryOnDevice::put_views() {
  for (const OwnMemory& memory : layout_.all) {
    const rtc::Field& field = *memory.field;
    if (field.kind == rtc::Field::Kind::buffer) {
      UserCall::put(arguments_.filter, field,
                    Buffer<unsigned char>{static_cast<int>(memory.size / field.element_size),
                                          has_past_ && field.memory == Memory::kept, address_of(memory, false)});
    } else if (field.kind == rtc::Field::Kind::ping_pong) {
      UserCall::put(arguments_.filter, field, std::array{view_of(memory, swapped_), view_of(memory, !swapped_)});
    } else {
      UserCall::put(arguments_.filter, field, view_of(memory, false));
    }
  }
}

void OwnMemoryOnDevice::keep() {
  if (!kept_) return;
  for (const OwnMemory& memory : layout_.all) {
    if (swapped_ && memory.field->kind == rtc::Field::Kind::ping_pong && memory.field->memory == Memory::kept) {
      check(cudaMemcpyAsync(address_of(memory, false), address_of(memory, true), memory.size, cudaMemcpyDeviceToDevice,
                            backend_.stream()),
            "keep a kernel's memory");
    }
  }
  *arguments_.call.kept = kept_->image();
}

}  // namespace tt::cuda
