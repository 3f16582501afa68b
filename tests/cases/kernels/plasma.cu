// One frame of an old-school plasma effect, saved as a PPM.
#include <fstream>
#include <iostream>

const float TWO_PI = 6.28318531f;

__device__ unsigned char wave(float turns) { return (unsigned char)(128.0f + 127.0f * cosf(TWO_PI * turns)); }

__global__ void render(uchar4* fb, int2 res, float time, float zoom) {
  int i = threadIdx.x + blockDim.x * blockIdx.x;
  int j = threadIdx.y + blockDim.y * blockIdx.y;
  if (i >= res.x || j >= res.y) return;

  // origin in the middle, and both axes divided by the height so circles stay round
  float u = zoom * (i - 0.5f * res.x) / res.y;
  float v = zoom * (j - 0.5f * res.y) / res.y;

  float field = sinf(u + time) + sinf(0.7f * (u + v) - time) + sinf(1.5f * sqrtf(u * u + v * v) + 2.0f * time);
  float hue = 0.25f * field;
  fb[i + j * res.x] = make_uchar4(wave(hue), wave(hue + 0.33f), wave(hue + 0.67f), 255);
}

int main() {
  const int2 res = make_int2(800, 450);
  const float seconds = 1.25f;
  const float zoom = 9.0f;

  uchar4* fb;
  if (cudaMallocManaged(&fb, res.x * res.y * sizeof(uchar4)) != cudaSuccess) {
    std::cerr << "no memory for the framebuffer\n";
    return 1;
  }

  dim3 threads(8, 8);
  dim3 blocks(res.x / 8 + 1, res.y / 8 + 1);
  render<<<blocks, threads>>>(fb, res, seconds, zoom);
  cudaDeviceSynchronize();

  std::ofstream file("plasma.ppm", std::ios::binary);
  file << "P6\n" << res.x << ' ' << res.y << "\n255\n";
  for (int k = 0; k < res.x * res.y; k++) file << fb[k].x << fb[k].y << fb[k].z;

  cudaFree(fb);
  std::cout << "wrote plasma.ppm\n";
}
