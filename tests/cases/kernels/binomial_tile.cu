// 5x5 binomial smoothing. Each block stages its tile and a halo in shared memory.
#include <cooperative_groups.h>
#include <helper_cuda.h>
#include <helper_image.h>

namespace cg = cooperative_groups;

#define FILTER_RADIUS 2
#define FILTER_TAPS (2 * FILTER_RADIUS + 1)
#define TILE_W 32
#define TILE_H 8

__constant__ float c_Taps[FILTER_TAPS];

__global__ void smoothTileKernel(float* d_Dst, const float* d_Src, int imageW, int imageH) {
  cg::thread_block cta = cg::this_thread_block();
  __shared__ float s_Tile[TILE_H + 2 * FILTER_RADIUS][TILE_W + 2 * FILTER_RADIUS];

  const int tileX = blockIdx.x * TILE_W;
  const int tileY = blockIdx.y * TILE_H;

  // Halo cells that fall outside the image repeat the nearest edge pixel
  for (int j = threadIdx.y; j < TILE_H + 2 * FILTER_RADIUS; j += TILE_H) {
    const int srcY = min(max(tileY + j - FILTER_RADIUS, 0), imageH - 1);
    for (int i = threadIdx.x; i < TILE_W + 2 * FILTER_RADIUS; i += TILE_W) {
      const int srcX = min(max(tileX + i - FILTER_RADIUS, 0), imageW - 1);
      s_Tile[j][i] = d_Src[srcY * imageW + srcX];
    }
  }
  cg::sync(cta);

  const int ix = tileX + threadIdx.x;
  const int iy = tileY + threadIdx.y;
  if (ix >= imageW || iy >= imageH) return;

  float acc = 0.0f;
#pragma unroll
  for (int j = 0; j < FILTER_TAPS; j++)
#pragma unroll
    for (int i = 0; i < FILTER_TAPS; i++) acc += c_Taps[j] * c_Taps[i] * s_Tile[threadIdx.y + j][threadIdx.x + i];

  d_Dst[iy * imageW + ix] = acc;
}

extern "C" void smoothGPU(float* d_Dst, const float* d_Src, int imageW, int imageH) {
  dim3 threads(TILE_W, TILE_H);
  dim3 blocks((imageW + TILE_W - 1) / TILE_W, (imageH + TILE_H - 1) / TILE_H);
  smoothTileKernel<<<blocks, threads>>>(d_Dst, d_Src, imageW, imageH);
  getLastCudaError("smoothTileKernel launch failed");
}

int main(int argc, char** argv) {
  const float h_Taps[FILTER_TAPS] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};
  float *h_Image = NULL, *d_Input, *d_Output;
  unsigned int imageW, imageH;
  if (!sdkLoadPGM(argc > 1 ? argv[1] : "data/harbour.pgm", &h_Image, &imageW, &imageH)) return EXIT_FAILURE;

  const size_t nBytes = (size_t)imageW * imageH * sizeof(float);
  checkCudaErrors(cudaMalloc((void**)&d_Input, nBytes));
  checkCudaErrors(cudaMalloc((void**)&d_Output, nBytes));
  checkCudaErrors(cudaMemcpy(d_Input, h_Image, nBytes, cudaMemcpyHostToDevice));
  checkCudaErrors(cudaMemcpyToSymbol(c_Taps, h_Taps, sizeof(h_Taps)));
  smoothGPU(d_Output, d_Input, imageW, imageH);
  checkCudaErrors(cudaMemcpy(h_Image, d_Output, nBytes, cudaMemcpyDeviceToHost));
  sdkSavePGM("smoothed.pgm", h_Image, imageW, imageH);

  checkCudaErrors(cudaFree(d_Input));
  checkCudaErrors(cudaFree(d_Output));
  free(h_Image);
  return EXIT_SUCCESS;
}
