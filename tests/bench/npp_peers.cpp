#include <npp.h>

#include <cmath>
#include <memory>
#include <numeric>

#include "core/error.hpp"
#include "tests/bench/peers.hpp"

namespace tt::bench {
namespace {

void check_npp(NppStatus status) {
  if (status != NPP_SUCCESS) throw Error("NPP failed with status {}", static_cast<int>(status));
}

NppStreamContext context_for(cudaStream_t stream) {
  NppStreamContext context{};
  context.hStream = stream;
  cuda::check(cudaGetDevice(&context.nCudaDeviceId), "find its device");
  cuda::check(cudaStreamGetFlags(stream, &context.nStreamFlags), "describe a stream");
  context.nMultiProcessorCount = cuda::device_attribute(cudaDevAttrMultiProcessorCount);
  context.nMaxThreadsPerMultiProcessor = cuda::device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  context.nMaxThreadsPerBlock = cuda::device_attribute(cudaDevAttrMaxThreadsPerBlock);
  context.nSharedMemPerBlock = cuda::device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  context.nCudaDevAttrComputeCapabilityMajor = cuda::device_attribute(cudaDevAttrComputeCapabilityMajor);
  context.nCudaDevAttrComputeCapabilityMinor = cuda::device_attribute(cudaDevAttrComputeCapabilityMinor);
  return context;
}

/// The arguments that all of NPP's calls have in common.
struct Npp {
  const LinearImages& images;
  NppStreamContext context;
  NppiSize size{images.desc().width, images.desc().height};
  int step = static_cast<int>(images.desc().row_size());

  /// A function of the "Border" kind, with `arguments` between the region and the border's type.
  template <class T, class... Parameters, class... Arguments>
  void filter(NppStatus (*function)(const T*, Parameters...), const void* from, void* to,
              Arguments... arguments) const {
    check_npp(function(static_cast<const T*>(from), step, size, {0, 0}, static_cast<T*>(to), step, size, arguments...,
                       NPP_BORDER_REPLICATE, context));
  }
};

template <class T>
std::shared_ptr<const T> on_device(const std::vector<T>& values) {
  const auto memory = std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(values.size() * sizeof(T)));
  cuda::check(cudaMemcpy(memory->get(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice),
              "upload taps");
  cuda::check(cudaDeviceSynchronize(), "upload taps");
  return {memory, static_cast<const T*>(memory->get())};
}

double number(const Stage& stage, std::string_view key) {
  return std::get<double>(stage.values[stage.filter->index_of(key)]);
}

std::vector<PeerRoute> gaussian_routes(const Npp& npp, double sigma, auto whole, auto rows, auto columns) {
  const int radius = static_cast<int>(std::ceil(3 * sigma));
  const int count = 2 * radius + 1;
  std::vector<float> weights;
  for (int i = -radius; i <= radius; ++i)
    weights.push_back(static_cast<float>(std::exp(-0.5 * i * i / (sigma * sigma))));
  const float sum = std::reduce(weights.begin(), weights.end());
  for (float& weight : weights) weight /= sum;
  const auto taps = on_device(weights);
  return {{"NPP GaussAdvanced",
           [=](int i) { npp.filter(whole, npp.images.source(i), npp.images.result(i), count, taps.get()); }},
          {"NPP Row + Column", [=](int i) {
             npp.filter(rows, npp.images.source(i), npp.images.scratch(), taps.get(), count, radius);
             npp.filter(columns, npp.images.scratch(), npp.images.result(i), taps.get(), count, radius);
           }}};
}

PeerRoute colour_twists(const Npp& npp, std::size_t count) {
  return {fmt::format("NPP ColorTwist x {}", count), [=](int i) {
            constexpr Npp32f twist[3][4]{{0.8F, 0.1F, 0.1F, 1}, {0.1F, 0.8F, 0.1F, 1}, {0.1F, 0.1F, 0.8F, 1}};
            for (std::size_t k = 0; k < count; ++k) {
              check_npp(nppiColorTwist32f_8u_C4IR_Ctx(static_cast<Npp8u*>(npp.images.source(i)), npp.step, npp.size,
                                                      twist, npp.context));
            }
          }};
}

}  // namespace

std::vector<PeerRoute> npp_routes(const Stack& stack, const LinearImages& images, cudaStream_t stream) {
  const Npp npp{images, context_for(stream)};
  const Stage& stage = stack.stages.at(0);
  const std::string& filter = stage.filter->name;
  if (filter == "exposure") return {colour_twists(npp, stack.stages.size())};
  if (filter == "invert") {
    return {{"NPP Not", [=](int i) {
               check_npp(
                   nppiNot_8u_C4IR_Ctx(static_cast<Npp8u*>(npp.images.source(i)), npp.step, npp.size, npp.context));
             }}};
  }
  if (filter == "sobel") {
    return {{"NPP Sobel, one axis", [=](int i) {
               npp.filter(nppiFilterSobelHorizBorder_8u_C4R_Ctx, npp.images.source(i), npp.images.result(i));
             }}};
  }
  if (filter == "gaussian" && images.desc().format.sample == Sample::f32) {
    return gaussian_routes(npp, number(stage, "sigma"), nppiFilterGaussAdvancedBorder_32f_C4R_Ctx,
                           nppiFilterRowBorder_32f_C4R_Ctx, nppiFilterColumnBorder_32f_C4R_Ctx);
  }
  if (filter == "gaussian") {
    return gaussian_routes(npp, number(stage, "sigma"), nppiFilterGaussAdvancedBorder_8u_C4R_Ctx,
                           nppiFilterRowBorder32f_8u_C4R_Ctx, nppiFilterColumnBorder32f_8u_C4R_Ctx);
  }
  return {};
}

}  // namespace tt::bench
