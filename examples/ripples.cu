// A CUDA program that shows its buffer as it works: ripples [FRAMES]
#include <cstdio>
#include <cstdlib>
#include <texeltap/show.hpp>
#include <thread>

constexpr int width = 640;
constexpr int height = 360;

__global__ void ripple(char* pixels, size_t pitch, int frame) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const float wave = sinf(hypotf(x - width / 2, y - height / 2) / 9 - frame / 5.0F);
  reinterpret_cast<uchar4*>(pixels + y * pitch)[x] = make_uchar4(128 + 127 * wave, y / 2, x / 3, 255);
}

int main(int argc, char** argv) {
  char* pixels = nullptr;
  size_t pitch = 0;
  cudaStream_t stream = nullptr;
  if (cudaMallocPitch(&pixels, &pitch, width * sizeof(uchar4), height) != cudaSuccess ||
      cudaStreamCreate(&stream) != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));
    return 1;
  }
  for (int frame = 0; frame < (argc > 1 ? std::atoi(argv[1]) : 600); ++frame) {
    ripple<<<dim3(width / 32, height / 8), dim3(32, 8), 0, stream>>>(pixels, pitch, frame);
    texeltap::show("ripples", {.data = pixels, .width = width, .height = height, .pitch = pitch, .layout = "bgra8"},
                   stream);
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
  }
}
