#include "kernels/cuda/user/plain.hpp"

#include <list>

#include "core/error.hpp"
#include "kernels/cuda/user/kernel_run.hpp"
#include "kernels/cuda/user/staging.hpp"

namespace tt::cuda {
namespace {

using rtc::StagedMemory;

/// The image that holds the same bits as a texture's or a surface's memory.
ImageView view_of(const StagedMemory& memory, unsigned char* data) {
  const rtc::DenseLayout& layout = memory.layout;
  return {{layout.width, layout.height, {stored_as(layout.number), static_cast<unsigned char>(layout.channels)}},
          data,
          layout.row};
}

TextureObject texture_over(const StagedMemory& memory, unsigned char* data, const rtc::Sampling& sampling) {
  const ImageView view = view_of(memory, data);
  cudaResourceDesc resource{.resType = cudaResourceTypePitch2D};
  resource.res.pitch2D = {data, channel_description(view.desc.format), static_cast<std::size_t>(view.desc.width),
                          static_cast<std::size_t>(view.desc.height), static_cast<std::size_t>(view.pitch)};
  if (memory.layout.number == Number::i32) resource.res.pitch2D.desc.f = cudaChannelFormatKindSigned;
  cudaTextureDesc texture{};
  texture.addressMode[0] = texture.addressMode[1] = static_cast<cudaTextureAddressMode>(sampling.address_mode);
  texture.filterMode =
      sampling.linear && memory.layout.number == Number::f32 ? cudaFilterModeLinear : cudaFilterModePoint;
  texture.normalizedCoords = static_cast<int>(sampling.normalised);
  TextureObject object;
  check(cudaCreateTextureObject(object.out(), &resource, &texture, nullptr), "make a texture object");
  return object;
}

/// One memory of a launch.
class Staging {
 public:
  Staging(const StagedMemory& memory, const BoundLaunch& launch, Backend& backend)
      : memory_(memory), backend_(backend), bytes_(backend, memory.size) {
    const KernelProgram& program = *launch.as<UserCall>()->program;
    fill(launch, program.target.checked);
    grant.name = memory.name;
    grant.writable = memory.writable;
    if (memory.kind == rtc::PlainMemory::Kind::texture) {
      texture_ = texture_over(memory, bytes_.data(), program.plain->sampling);
      grant.texture = texture_.get();
    } else if (memory.kind == rtc::PlainMemory::Kind::surface) {
      array_ = backend.acquire(view_of(memory, nullptr).desc, Backing::array);
      dense_to_image(bytes_.data(), as_stored(), array_->view, backend.stream());
      std::tie(grant.surface, grant.row_bytes, grant.rows) =
          std::tuple(array_->view.surface, array_->view.desc.row_size(), memory.layout.height);
    } else {
      std::tie(grant.base, grant.size) = std::pair(reinterpret_cast<std::uint64_t>(bytes_.data()), memory.size);
    }
  }

  void copy_to(const ImageView& result) const {
    if (array_) image_to_dense(array_->view, bytes_.data(), as_stored(), backend_.stream());
    dense_to_image(bytes_.data(), memory_.layout, result, backend_.stream());
  }

  ptx::Grant grant;

 private:
  rtc::DenseLayout as_stored() const {
    rtc::DenseLayout layout = memory_.layout;
    layout.number = as_number(stored_as(layout.number));
    return layout;
  }

  void fill(const BoundLaunch& launch, bool checked) const {
    cudaStream_t stream = backend_.stream();
    if (memory_.source < 0 || memory_.layout.row != memory_.layout.width * memory_.layout.column)
      check(cudaMemsetAsync(bytes_.data(), 0, memory_.size, stream), "clear memory");
    if (!memory_.content.empty())
      check(cudaMemcpyAsync(bytes_.data(), memory_.content.data(), memory_.content.size(), cudaMemcpyHostToDevice,
                            stream),
            "copy numbers");
    if (memory_.source >= 0) image_to_dense(launch.reader(memory_.source).view, bytes_.data(), memory_.layout, stream);
    if (memory_.source < 0 && memory_.is_result && checked) mark_dense(bytes_.data(), memory_.layout, stream);
  }

  const StagedMemory& memory_;
  Backend& backend_;
  PooledBytes bytes_;
  TextureObject texture_;
  std::shared_ptr<Image> array_;
};

dim3 as_dim3(const std::array<int, 3>& lengths) {
  return {static_cast<unsigned>(lengths[0]), static_cast<unsigned>(lengths[1]), static_cast<unsigned>(lengths[2])};
}

}  // namespace

KernelReport run_plain_kernel(const BoundLaunch& launch, Backend& backend) {
  const UserCall& call = *launch.as<UserCall>();
  const rtc::PlainKernel& kernel = *call.program->plain;
  rtc::KernelArguments arguments = call.plain->arguments;
  std::list<Staging> stagings;
  const Staging* result = nullptr;
  KernelRun run(*call.program, backend);
  for (const StagedMemory& memory : call.plain->memories) {
    if (memory.kind == rtc::PlainMemory::Kind::array) continue;
    const ptx::Grant& grant = run.grants.emplace_back(stagings.emplace_back(memory, launch, backend).grant);
    arguments.put_address(memory.at, grant.base | grant.texture | grant.surface);
    if (memory.is_result) result = &stagings.back();
  }
  for (const rtc::PlainScalar& scalar : kernel.scalars) {
    if (scalar.role >= rtc::ScalarRole::time)
      arguments.put_number(scalar.at, scalar.number,
                           scalar.role == rtc::ScalarRole::time ? double{launch.time.seconds} : launch.time.frame);
  }
  for (const auto& [symbol, bytes] : arguments.constants) run.module().write(symbol.c_str(), bytes, backend.stream());
  for (const std::string& symbol : kernel.zeroed_globals) run.module().clear(symbol.c_str(), backend.stream());
  run.launch(kernel.entry, as_dim3(call.plain->grid), as_dim3(kernel.block), kernel.shared_bytes, arguments.parameters);
  const KernelReport report = run.finish();
  if (result != nullptr) result->copy_to(launch.out.view);
  return report;
}

}  // namespace tt::cuda
