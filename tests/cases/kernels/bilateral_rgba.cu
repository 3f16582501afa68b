// Edge-preserving smoothing of packed RGBA pixels (red in the low byte).
#include <helper_cuda.h>
#include <helper_image.h>
#include <helper_math.h>

#define MAX_RADIUS 15

__constant__ float cSpatial[2 * MAX_RADIUS + 1];

__device__ float4 unpackColor(uint c) {
  return make_float4(c & 0xff, (c >> 8) & 0xff, (c >> 16) & 0xff, c >> 24) / 255.0f;
}

__device__ uint packColor(float4 c) {
  c = clamp(c, 0.0f, 1.0f) * 255.0f + 0.5f;
  return (uint)c.x | ((uint)c.y << 8) | ((uint)c.z << 16) | ((uint)c.w << 24);
}

__global__ void d_bilateral(const uint* id, uint* od, int w, int h, int r, float sigmaRange) {
  int x = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
  int y = __umul24(blockIdx.y, blockDim.y) + threadIdx.y;
  if (x >= w || y >= h) return;

  const float4 mid = unpackColor(id[y * w + x]);
  float4 total = make_float4(0.0f);
  float norm = 0.0f;

  for (int dy = -r; dy <= r; dy++) {
    for (int dx = -r; dx <= r; dx++) {
      float4 tap = unpackColor(id[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)]);
      float3 diff = make_float3(tap - mid);  // alpha has no say in the weight
      float weight = cSpatial[dy + r] * cSpatial[dx + r] * __expf(-dot(diff, diff) / (2.0f * sigmaRange * sigmaRange));
      total += tap * weight;
      norm += weight;
    }
  }
  od[y * w + x] = packColor(total / norm);
}

static int iDivUp(int a, int b) { return (a + b - 1) / b; }

extern "C" void bilateralRGBA(const uint* dSrc, uint* dDest, int width, int height, int radius, float sigmaSpace,
                              float sigmaRange) {
  float hSpatial[2 * MAX_RADIUS + 1];
  for (int i = -radius; i <= radius; i++) hSpatial[i + radius] = expf(-(i * i) / (2.0f * sigmaSpace * sigmaSpace));
  checkCudaErrors(cudaMemcpyToSymbol(cSpatial, hSpatial, (2 * radius + 1) * sizeof(float)));

  dim3 blockSize(16, 16);
  dim3 gridSize(iDivUp(width, blockSize.x), iDivUp(height, blockSize.y));
  d_bilateral<<<gridSize, blockSize>>>(dSrc, dDest, width, height, radius, sigmaRange);
  checkCudaErrors(cudaDeviceSynchronize());
}

int main() {
  const int filterRadius = 3;
  const float sigmaSpace = 2.0f, sigmaRange = 0.15f;
  unsigned char* hImage = NULL;
  uint width, height, *dImage, *dResult;
  if (!sdkLoadPPM4ub("data/market.ppm", &hImage, &width, &height)) return EXIT_FAILURE;

  const size_t size = (size_t)width * height * sizeof(uint);
  checkCudaErrors(cudaMalloc((void**)&dImage, size));
  checkCudaErrors(cudaMalloc((void**)&dResult, size));
  checkCudaErrors(cudaMemcpy(dImage, hImage, size, cudaMemcpyHostToDevice));
  bilateralRGBA(dImage, dResult, width, height, filterRadius, sigmaSpace, sigmaRange);
  checkCudaErrors(cudaMemcpy(hImage, dResult, size, cudaMemcpyDeviceToHost));
  sdkSavePPM4ub("market_smooth.ppm", hImage, width, height);
  checkCudaErrors(cudaFree(dImage));
  checkCudaErrors(cudaFree(dResult));
  free(hImage);
}
