// Edge strength of an 8-bit image, read through a texture object.
#include <cuda_runtime.h>
#include <helper_cuda.h>
#include <helper_image.h>

typedef unsigned char Pixel;

// A block owns one scanline. The texture unit takes care of the borders.
__global__ void SobelScanline(Pixel* pEdges, unsigned int Pitch, int w, float fGain, cudaTextureObject_t texSrc) {
  Pixel* pRow = pEdges + blockIdx.x * Pitch;
  const float y = (float)blockIdx.x;

  for (int i = threadIdx.x; i < w; i += blockDim.x) {
    int n[3][3];
#pragma unroll
    for (int r = 0; r < 3; r++)
#pragma unroll
      for (int c = 0; c < 3; c++) n[r][c] = tex2D<Pixel>(texSrc, (float)(i + c - 1), y + r - 1);

    int gx = (n[0][2] - n[0][0]) + 2 * (n[1][2] - n[1][0]) + (n[2][2] - n[2][0]);
    int gy = (n[2][0] - n[0][0]) + 2 * (n[2][1] - n[0][1]) + (n[2][2] - n[0][2]);
    pRow[i] = (Pixel)min((int)(fGain * (abs(gx) + abs(gy))), 0xff);
  }
}

extern "C" void runSobel(Pixel* d_edges, cudaTextureObject_t tex, int iw, int ih, float fGain) {
  SobelScanline<<<ih, 256>>>(d_edges, iw, iw, fGain, tex);
  getLastCudaError("SobelScanline failed");
}

int main(int argc, char** argv) {
  findCudaDevice(argc, (const char**)argv);

  Pixel* h_pixels = NULL;
  unsigned int iw, ih;
  if (!sdkLoadPGM<Pixel>("data/harbour.pgm", &h_pixels, &iw, &ih)) return EXIT_FAILURE;

  cudaArray_t srcArray;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<Pixel>();
  checkCudaErrors(cudaMallocArray(&srcArray, &format, iw, ih));
  checkCudaErrors(cudaMemcpy2DToArray(srcArray, 0, 0, h_pixels, iw, iw, ih, cudaMemcpyHostToDevice));

  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeArray;
  res.res.array.array = srcArray;

  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = cudaAddressModeClamp;
  sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModePoint;
  sampling.readMode = cudaReadModeElementType;

  cudaTextureObject_t tex;
  checkCudaErrors(cudaCreateTextureObject(&tex, &res, &sampling, NULL));

  Pixel* d_edges;
  checkCudaErrors(cudaMalloc((void**)&d_edges, iw * ih));
  runSobel(d_edges, tex, iw, ih, 0.5f);
  checkCudaErrors(cudaMemcpy(h_pixels, d_edges, iw * ih, cudaMemcpyDeviceToHost));
  sdkSavePGM("harbour_edges.pgm", h_pixels, iw, ih);

  checkCudaErrors(cudaDestroyTextureObject(tex));
  checkCudaErrors(cudaFreeArray(srcArray));
  checkCudaErrors(cudaFree(d_edges));
  free(h_pixels);
  return EXIT_SUCCESS;
}
