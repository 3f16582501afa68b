// Preview images at half resolution: every output pixel averages a 2x2 patch.
#include <cuda_runtime.h>
#include <iostream>
#include <opencv2/core/cuda.hpp>
#include <opencv2/imgcodecs.hpp>

using namespace cv;

__global__ void halveKernel(const cuda::PtrStepSz<uchar3> full, cuda::PtrStepSz<uchar3> preview) {
  int j = threadIdx.x + blockIdx.x * blockDim.x;
  int i = threadIdx.y + blockIdx.y * blockDim.y;
  if (i >= preview.rows || j >= preview.cols) return;

  // with an odd size the last row / column gets used twice
  const uchar3* upper = full.ptr(2 * i);
  const uchar3* lower = full.ptr(::min(2 * i + 1, full.rows - 1));
  int left = 2 * j;
  int right = ::min(left + 1, full.cols - 1);

  uchar3 a = upper[left], b = upper[right], c = lower[left], d = lower[right];
  preview.ptr(i)[j] =
      make_uchar3((a.x + b.x + c.x + d.x + 2) >> 2, (a.y + b.y + c.y + d.y + 2) >> 2, (a.z + b.z + c.z + d.z + 2) >> 2);
}

cuda::GpuMat makePreview(const cuda::GpuMat& full) {
  CV_Assert(full.type() == CV_8UC3);
  cuda::GpuMat preview((full.rows + 1) / 2, (full.cols + 1) / 2, CV_8UC3);

  dim3 tpb(32, 4);
  dim3 bpg((preview.cols + tpb.x - 1) / tpb.x, (preview.rows + tpb.y - 1) / tpb.y);
  halveKernel<<<bpg, tpb>>>(full, preview);
  CV_Assert(cudaDeviceSynchronize() == cudaSuccess);
  return preview;
}

int main(int argc, char* argv[]) {
  if (argc != 3) {
    std::cerr << "usage: half_size <in> <out>\n";
    return 2;
  }
  Mat photo = imread(argv[1]);
  if (photo.empty()) return 1;

  cuda::GpuMat gpuPhoto;
  gpuPhoto.upload(photo);

  Mat result;
  makePreview(gpuPhoto).download(result);
  std::cout << photo.size() << " -> " << result.size() << std::endl;
  return imwrite(argv[2], result) ? 0 : 1;
}
