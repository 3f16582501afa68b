#include <cuda_runtime.h>
#include <cstdio>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#define CUDA_OK(expr)                                                                            \
  do {                                                                                           \
    cudaError_t status = (expr);                                                                 \
    if (status != cudaSuccess) CV_Error(cv::Error::GpuApiCallError, cudaGetErrorString(status)); \
  } while (0)

__global__ void luma_kernel(unsigned char* frame, unsigned char* mono, int cols, int rows, int frameWidthStep,
                            int monoWidthStep) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;

  if (col < cols && row < rows) {
    // imread gives us blue first
    const int at = row * frameWidthStep + 3 * col;
    const float b = frame[at];
    const float g = frame[at + 1];
    const float r = frame[at + 2];

    mono[row * monoWidthStep + col] = static_cast<unsigned char>(0.114f * b + 0.587f * g + 0.299f * r + 0.5f);
  }
}

void to_luma(const cv::Mat& frame, cv::Mat& mono) {
  CV_Assert(frame.type() == CV_8UC3);
  mono.create(frame.size(), CV_8UC1);

  const size_t frameBytes = frame.step * frame.rows;
  const size_t monoBytes = mono.step * mono.rows;

  unsigned char *d_frame, *d_mono;
  CUDA_OK(cudaMalloc(&d_frame, frameBytes));
  CUDA_OK(cudaMalloc(&d_mono, monoBytes));
  CUDA_OK(cudaMemcpy(d_frame, frame.ptr(), frameBytes, cudaMemcpyHostToDevice));

  const dim3 block(16, 16);
  const dim3 grid((frame.cols + 15) / 16, (frame.rows + 15) / 16);
  luma_kernel<<<grid, block>>>(d_frame, d_mono, frame.cols, frame.rows, frame.step, mono.step);

  CUDA_OK(cudaMemcpy(mono.ptr(), d_mono, monoBytes, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaFree(d_frame));
  CUDA_OK(cudaFree(d_mono));
}

int main() {
  cv::Mat frame = cv::imread("street.jpg", cv::IMREAD_COLOR), mono;
  if (frame.empty()) {
    std::puts("street.jpg is missing");
    return 1;
  }
  to_luma(frame, mono);
  cv::imwrite("street_luma.png", mono);
  return 0;
}
