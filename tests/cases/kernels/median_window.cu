#include <cuda_runtime.h>
#include <opencv2/opencv.hpp>

namespace denoise {

// Median of a KSIZE x KSIZE window, channel by channel. Meant for small windows only.
template <int KSIZE, int CN>
__global__ void medianKernel(const uchar* __restrict__ srcData, size_t srcStep, uchar* __restrict__ dstData,
                             size_t dstStep, int nRows, int nCols) {
  constexpr int kHalf = KSIZE / 2;
  constexpr int kArea = KSIZE * KSIZE;

  const int u = blockIdx.x * blockDim.x + threadIdx.x;
  const int v = blockIdx.y * blockDim.y + threadIdx.y;
  if (u >= nCols || v >= nRows) return;

  for (int ch = 0; ch < CN; ++ch) {
    uchar sorted[kArea];

    // insertion sort while gathering
    for (int k = 0; k < kArea; ++k) {
      const int su = min(max(u + k % KSIZE - kHalf, 0), nCols - 1);
      const int sv = min(max(v + k / KSIZE - kHalf, 0), nRows - 1);
      const uchar value = srcData[sv * srcStep + su * CN + ch];

      int slot = k;
      for (; slot > 0 && sorted[slot - 1] > value; --slot) sorted[slot] = sorted[slot - 1];
      sorted[slot] = value;
    }
    dstData[v * dstStep + u * CN + ch] = sorted[kArea / 2];
  }
}

void despeckle(const cv::cuda::GpuMat& noisy, cv::cuda::GpuMat& clean) {
  CV_Assert(noisy.type() == CV_8UC3);
  clean.create(noisy.size(), noisy.type());

  const dim3 threads(16, 8);
  const dim3 blocks(cv::divUp(noisy.cols, threads.x), cv::divUp(noisy.rows, threads.y));
  medianKernel<3, 3><<<blocks, threads>>>(noisy.data, noisy.step, clean.data, clean.step, noisy.rows, noisy.cols);

  const cudaError_t err = cudaDeviceSynchronize();
  if (err != cudaSuccess) CV_Error(cv::Error::GpuApiCallError, cudaGetErrorString(err));
}

}  // namespace denoise

int main() {
  const cv::Mat before = cv::imread("night_shot.png", cv::IMREAD_COLOR);
  if (before.empty()) return -1;

  cv::cuda::GpuMat noisy(before), clean;
  denoise::despeckle(noisy, clean);

  cv::Mat after;
  clean.download(after);
  cv::imshow("before", before);
  cv::imshow("after", after);
  cv::waitKey();
  return 0;
}
