#include <opencv2/core/cuda.hpp>
#include <opencv2/core/cuda/common.hpp>
#include <opencv2/core/cuda/saturate_cast.hpp>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/imgcodecs.hpp>

namespace cv {
namespace cuda {
namespace device {
namespace laplace_sharpen {
template <typename T>
__global__ void sharpen(const PtrStepSz<T> src, PtrStep<T> dst, const float amount) {
  const int x = blockDim.x * blockIdx.x + threadIdx.x;
  const int y = blockDim.y * blockIdx.y + threadIdx.y;

  if (x >= src.cols || y >= src.rows) return;

  // BORDER_REPLICATE
  const float north = src(::max(y - 1, 0), x);
  const float south = src(::min(y + 1, src.rows - 1), x);
  const float west = src(y, ::max(x - 1, 0));
  const float east = src(y, ::min(x + 1, src.cols - 1));
  const float here = src(y, x);

  dst(y, x) = saturate_cast<T>(here + amount * (4.f * here - north - south - west - east));
}

template <typename T>
void sharpen_caller(PtrStepSzb src, PtrStepSzb dst, float amount, cudaStream_t stream) {
  const dim3 block(32, 8);
  const dim3 grid(divUp(src.cols, block.x), divUp(src.rows, block.y));

  sharpen<T><<<grid, block, 0, stream>>>((PtrStepSz<T>)src, (PtrStepSz<T>)dst, amount);
  cudaSafeCall(cudaGetLastError());
}
}  // namespace laplace_sharpen
}  // namespace device
}  // namespace cuda
}  // namespace cv

void laplaceSharpen(const cv::cuda::GpuMat& src, cv::cuda::GpuMat& dst, float amount, cv::cuda::Stream& stream) {
  using cv::cuda::device::laplace_sharpen::sharpen_caller;

  CV_Assert(src.type() == CV_8UC1);
  dst.create(src.size(), src.type());
  sharpen_caller<uchar>(src, dst, amount, cv::cuda::StreamAccessor::getStream(stream));
}

int main(int argc, char** argv) {
  cv::Mat scan = cv::imread(argc > 1 ? argv[1] : "scan.png", cv::IMREAD_GRAYSCALE);
  if (scan.empty()) return 1;

  cv::cuda::Stream stream;
  cv::cuda::GpuMat d_scan(scan), d_sharp;
  laplaceSharpen(d_scan, d_sharp, 0.8f, stream);
  stream.waitForCompletion();

  d_sharp.download(scan);
  cv::imwrite("scan_sharp.png", scan);
  return 0;
}
