// Twists the middle of a picture: filtered texture reads in, surface writes out.
#include <cuda_runtime.h>
#include <helper_cuda.h>
#include <helper_image.h>
#include <helper_math.h>

#define BLOCK_DIM 16

static const float kTwist = 1.75f;  // radians of rotation at the very centre
static const float kReach = 0.45f;  // radius of the effect, in texture coordinates

__global__ void swirlKernel(cudaSurfaceObject_t outSurf, cudaTextureObject_t inTex, int width, int height, float twist,
                            float reach) {
  const unsigned int px = blockDim.x * blockIdx.x + threadIdx.x;
  const unsigned int py = blockDim.y * blockIdx.y + threadIdx.y;

  if (px < width && py < height) {
    const float2 p = make_float2((px + 0.5f) / width, (py + 0.5f) / height) - 0.5f;
    const float fade = fmaxf(1.0f - length(p) / reach, 0.0f);

    float s, c;
    sincosf(twist * fade * fade, &s, &c);
    const float4 texel = tex2D<float4>(inTex, 0.5f + c * p.x - s * p.y, 0.5f + s * p.x + c * p.y) * 255.0f + 0.5f;

    // surfaces count x in bytes
    surf2Dwrite(make_uchar4(texel.x, texel.y, texel.z, texel.w), outSurf, px * sizeof(uchar4), py);
  }
}

void launchSwirl(cudaArray_t dstArray, cudaArray_t srcArray, int width, int height) {
  cudaResourceDesc srcRes = {}, dstRes = {};
  srcRes.resType = dstRes.resType = cudaResourceTypeArray;
  srcRes.res.array.array = srcArray;
  dstRes.res.array.array = dstArray;

  cudaTextureDesc texDesc = {};
  texDesc.normalizedCoords = 1;
  texDesc.filterMode = cudaFilterModeLinear;
  texDesc.readMode = cudaReadModeNormalizedFloat;
  texDesc.addressMode[0] = texDesc.addressMode[1] = cudaAddressModeClamp;

  cudaTextureObject_t texObj;
  cudaSurfaceObject_t surfObj;
  checkCudaErrors(cudaCreateTextureObject(&texObj, &srcRes, &texDesc, NULL));
  checkCudaErrors(cudaCreateSurfaceObject(&surfObj, &dstRes));

  dim3 dimBlock(BLOCK_DIM, BLOCK_DIM, 1);
  dim3 dimGrid((width + BLOCK_DIM - 1) / BLOCK_DIM, (height + BLOCK_DIM - 1) / BLOCK_DIM, 1);
  swirlKernel<<<dimGrid, dimBlock>>>(surfObj, texObj, width, height, kTwist, kReach);
  checkCudaErrors(cudaDeviceSynchronize());
  checkCudaErrors(cudaDestroySurfaceObject(surfObj));
  checkCudaErrors(cudaDestroyTextureObject(texObj));
}

int main() {
  unsigned char* hData = NULL;
  unsigned int w, h;
  if (!sdkLoadPPM4ub("data/market.ppm", &hData, &w, &h)) return EXIT_FAILURE;

  cudaArray_t src, dst;
  cudaChannelFormatDesc rgba8 = cudaCreateChannelDesc(8, 8, 8, 8, cudaChannelFormatKindUnsigned);
  checkCudaErrors(cudaMallocArray(&src, &rgba8, w, h));
  checkCudaErrors(cudaMallocArray(&dst, &rgba8, w, h, cudaArraySurfaceLoadStore));
  checkCudaErrors(cudaMemcpy2DToArray(src, 0, 0, hData, w * 4, w * 4, h, cudaMemcpyHostToDevice));
  launchSwirl(dst, src, w, h);
  checkCudaErrors(cudaMemcpy2DFromArray(hData, w * 4, dst, 0, 0, w * 4, h, cudaMemcpyDeviceToHost));
  sdkSavePPM4ub("market_swirl.ppm", hData, w, h);
  checkCudaErrors(cudaFreeArray(src));
  checkCudaErrors(cudaFreeArray(dst));
  free(hData);
}
