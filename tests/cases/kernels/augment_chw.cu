// Training-time augmentation on a [3, H, W] float tensor (RGB, 0..1):
// mirror left-right, then change the saturation and the gamma.
#include <cuda_runtime.h>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

__global__ void flip_and_jitter(const float* __restrict__ x, float* __restrict__ y, int H, int W, float saturation,
                                float gamma) {
  const int plane = H * W;
  const int tid = blockIdx.x * blockDim.x + threadIdx.x;
  if (tid >= plane) return;

  const int from = (tid / W) * W + (W - 1 - tid % W);
  const float lum = 0.2126f * x[from] + 0.7152f * x[plane + from] + 0.0722f * x[2 * plane + from];

  for (int c = 0; c < 3; ++c) {
    const float v = lum + saturation * (x[c * plane + from] - lum);
    y[c * plane + tid] = powf(__saturatef(v), gamma);
  }
}

int main(int argc, char** argv) {
  if (argc < 4) {
    std::cout << "augment_chw tensor.bin H W\n";
    return 1;
  }
  const int H = std::stoi(argv[2]), W = std::stoi(argv[3]);
  std::vector<float> tensor(3 * H * W);
  const size_t nbytes = tensor.size() * sizeof(float);
  if (!std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(tensor.data()), nbytes)) {
    std::cerr << "could not read " << nbytes << " bytes\n";
    return 1;
  }

  float *x_dev = nullptr, *y_dev = nullptr;
  cudaMalloc(&x_dev, nbytes);
  cudaMalloc(&y_dev, nbytes);
  cudaMemcpy(x_dev, tensor.data(), nbytes, cudaMemcpyHostToDevice);

  constexpr int kThreads = 512;
  flip_and_jitter<<<(H * W + kThreads - 1) / kThreads, kThreads>>>(x_dev, y_dev, H, W, /*saturation=*/1.4f,
                                                                   /*gamma=*/1.2f);

  cudaError_t rc = cudaMemcpy(tensor.data(), y_dev, nbytes, cudaMemcpyDeviceToHost);
  cudaFree(x_dev);
  cudaFree(y_dev);
  if (rc != cudaSuccess) {
    std::cerr << cudaGetErrorString(rc) << "\n";
    return 1;
  }
  std::ofstream("augmented.bin", std::ios::binary).write(reinterpret_cast<char*>(tensor.data()), nbytes);
}
