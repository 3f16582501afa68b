#include <npp.h>

#include <cmath>
#include <memory>
#include <numeric>

#include "bench/peers.hpp"
#include "core/error.hpp"
#include "tests/support/frames.hpp"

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

PeerRoute histogram_route(const Npp& npp) {
  static std::array levels{257, 257, 257, 257};
  static std::array lowest{0, 0, 0, 0};
  static std::array highest{256, 256, 256, 256};
  std::size_t bytes = 0;
  check_npp(nppiHistogramEvenGetBufferSize_8u_C4R_Ctx(npp.size, levels.data(), &bytes, npp.context));
  const auto buffer = std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(bytes));
  return {"NPP HistogramEven", [=](int i) {
            auto* const first = static_cast<Npp32s*>(npp.images.result(i));
            std::array counts{first, first + 256, first + 512, first + 768};
            check_npp(nppiHistogramEven_8u_C4R_Ctx(static_cast<const Npp8u*>(npp.images.source(i)), npp.step, npp.size,
                                                   counts.data(), levels.data(), lowest.data(), highest.data(),
                                                   static_cast<Npp8u*>(buffer->get()), npp.context));
          }};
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

Npp8u* bytes(void* memory) { return static_cast<Npp8u*>(memory); }

std::shared_ptr<cuda::DeviceMemory> workspace(std::size_t size) {
  return std::make_shared<cuda::DeviceMemory>(cuda::allocate_device(size + 1));
}

/// NPP's median has no border, so it is spared the image's rim.
template <class T>
PeerRoute median_route(const Npp& npp, int radius, auto buffer_size, auto median) {
  const NppiSize inner{npp.size.width - 2 * radius, npp.size.height - 2 * radius};
  const NppiSize mask{2 * radius + 1, 2 * radius + 1};
  Npp32u size = 0;
  check_npp(buffer_size(inner, mask, &size, npp.context));
  return {"NPP Median", [=, buffer = workspace(size)](int i) {
            const T* const first = static_cast<T*>(npp.images.source(i)) + 4 * (radius * npp.size.width + radius);
            check_npp(median(first, npp.step, static_cast<T*>(npp.images.result(i)), npp.step, inner, mask,
                             {radius, radius}, bytes(buffer->get()), npp.context));
          }};
}

std::vector<PeerRoute> window_routes(const Npp& npp, const Stage& stage) {
  const std::string& filter = stage.filter->name;
  const auto radius = static_cast<int>(number(stage, "radius"));
  const NppiSize mask{2 * radius + 1, 2 * radius + 1};
  const NppiPoint anchor{radius, radius};
  if (filter == "box") {
    return {{"NPP Box", [=](int i) {
               npp.filter(nppiFilterBoxBorder_8u_C4R_Ctx, npp.images.source(i), npp.images.result(i), mask, anchor);
             }}};
  }
  if (filter == "dilate") {
    const auto ones = on_device(std::vector<Npp8u>(mask.width * mask.height, 1));
    return {{"NPP Dilate",
             [=](int i) {
               npp.filter(nppiDilateBorder_8u_C4R_Ctx, npp.images.source(i), npp.images.result(i), ones.get(), mask,
                          anchor);
             }},
            {"NPP Max", [=](int i) {
               npp.filter(nppiFilterMaxBorder_8u_C4R_Ctx, npp.images.source(i), npp.images.result(i), mask, anchor);
             }}};
  }
  if (filter == "bilateral") {  // It reads the random bytes as packed RGB.
    const auto variance = [&](const char* key, double unit) {
      return static_cast<float>(std::pow(number(stage, key) * unit, 2));
    };
    return {{"NPP Bilateral", [=, colour = variance("sigma_color", 255), space = variance("sigma_space", 1)](int i) {
               npp.filter(nppiFilterBilateralGaussBorder_8u_C3R_Ctx, npp.images.source(i), npp.images.result(i), radius,
                          1, colour, space);
             }}};
  }
  if (npp.images.desc().format.sample == Sample::f32) {
    return {median_route<Npp32f>(npp, radius, nppiFilterMedianGetBufferSize_32f_C4R_Ctx, nppiFilterMedian_32f_C4R_Ctx)};
  }
  return {median_route<Npp8u>(npp, radius, nppiFilterMedianGetBufferSize_8u_C4R_Ctx, nppiFilterMedian_8u_C4R_Ctx)};
}

PeerRoute convolve_route(const Npp& npp, const NumberRows& rows) {
  std::vector<float> weights;
  for (const auto& row : rows) weights.insert(weights.end(), row.begin(), row.end());
  const NppiSize mask{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  return {"NPP Filter", [=, kernel = on_device(weights)](int i) {
            npp.filter(nppiFilterBorder32f_8u_C4R_Ctx, npp.images.source(i), npp.images.result(i), kernel.get(), mask,
                       NppiPoint{mask.width / 2, mask.height / 2});
          }};
}

PeerRoute remap_route(const Npp& npp, const std::vector<NamedFrame>& maps) {
  const auto x = std::make_shared<LinearImages>(std::vector(rotation, maps.at(0).frame));
  const auto y = std::make_shared<LinearImages>(std::vector(rotation, maps.at(1).frame));
  return {"NPP Remap", [=](int i) {
            const auto map_step = static_cast<int>(x->desc().row_size());
            check_npp(nppiRemap_8u_C4R_Ctx(
                bytes(npp.images.source(i)), npp.size, npp.step, {0, 0, npp.size.width, npp.size.height},
                static_cast<float*>(x->source(i)), map_step, static_cast<float*>(y->source(i)), map_step,
                bytes(npp.images.result(i)), npp.step, npp.size, NPPI_INTER_LINEAR, npp.context));
          }};
}

PeerRoute canny_route(const Npp& npp, const Stage& stage) {
  int size = 0;
  check_npp(nppiFilterCannyBorderGetBufferSize(npp.size, &size));
  const auto level = [&](const char* key) { return static_cast<Npp16s>(255 * number(stage, key)); };
  return {"NPP Canny", [=, low = level("low"), high = level("high"), buffer = workspace(size)](int i) {
            check_npp(nppiFilterCannyBorder_8u_C1R_Ctx(bytes(npp.images.source(i)), npp.step, npp.size, {0, 0},
                                                       bytes(npp.images.result(i)), npp.step, npp.size,
                                                       NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, low, high, nppiNormL2,
                                                       NPP_BORDER_REPLICATE, bytes(buffer->get()), npp.context));
          }};
}

/// Results of four bytes a pixel, which do not fit those of a source of one.
std::shared_ptr<LinearImages> wide_results(const Npp& npp) {
  return std::make_shared<LinearImages>(std::vector(rotation, test::random_frame({npp.size.width, npp.size.height})));
}

PeerRoute demosaic_route(const Npp& npp) {
  return {"NPP CFAToRGBA", [=, wide = wide_results(npp)](int i) {
            check_npp(nppiCFAToRGBA_8u_C1AC4R_Ctx(
                bytes(npp.images.source(i)), npp.step, npp.size, {0, 0, npp.size.width, npp.size.height},
                bytes(wide->result(i)), 4 * npp.step, NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED, 255, npp.context));
          }};
}

PeerRoute distance_route(const Npp& npp) {
  std::size_t size = 0;
  check_npp(nppiDistanceTransformPBAGetBufferSize(npp.size, &size));
  return {"NPP DistanceTransformPBA", [=, wide = wide_results(npp), buffer = workspace(size)](int i) {
            check_npp(nppiDistanceTransformPBA_8u32f_C1R_Ctx(
                bytes(npp.images.source(i)), npp.step, 0, 0, nullptr, 0, nullptr, 0, nullptr, 0,
                static_cast<Npp32f*>(wide->result(i)), 4 * npp.step, npp.size, bytes(buffer->get()), npp.context));
          }};
}

/// It is spared the second call, which would number the labels in a row.
PeerRoute components_route(const Npp& npp) {
  int size = 0;
  check_npp(nppiLabelMarkersUFGetBufferSize_32u_C1R(npp.size, &size));
  return {"NPP LabelMarkersUF", [=, wide = wide_results(npp), buffer = workspace(size)](int i) {
            check_npp(nppiLabelMarkersUF_8u32u_C1R_Ctx(bytes(npp.images.source(i)), npp.step,
                                                       static_cast<Npp32u*>(wide->result(i)), 4 * npp.step, npp.size,
                                                       nppiNormInf, bytes(buffer->get()), npp.context));
          }};
}

}  // namespace

std::vector<PeerRoute> npp_routes(const Stack& stack, const LinearImages& images, const std::vector<NamedFrame>& others,
                                  cudaStream_t stream) {
  const Npp npp{images, context_for(stream)};
  if (stack.stages.empty()) return {histogram_route(npp)};
  const Stage& stage = stack.stages.at(0);
  const std::string& filter = stage.filter->name;
  if (filter == "exposure" && stack.stages.back().filter->name == "invert")
    return {colour_twists(npp, stack.stages.size())};
  if (stack.stages.size() > 1 || images.desc().transparent()) return {};
  if (filter == "median" || filter == "box" || filter == "dilate" || filter == "bilateral")
    return window_routes(npp, stage);
  if (filter == "convolve") return {convolve_route(npp, std::get<NumberRows>(stage.values[0]))};
  if (filter == "remap") return {remap_route(npp, others)};
  if (filter == "canny") return {canny_route(npp, stage)};
  if (filter == "demosaic") return {demosaic_route(npp)};
  if (filter == "distance") return {distance_route(npp)};
  if (filter == "components") return {components_route(npp)};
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
