/* Our line-scan camera flickers, so some rows come out darker than others.
   Fix: scale each row so that its mean lands on a fixed level. One block per row. */
#include <stdio.h>
#include <stdlib.h>
#include <cub/block/block_reduce.cuh>

#define NTHREADS 128

__global__ void LevelRows(const float* devIn, size_t inPitch, float* devOut, size_t outPitch, int nx, float target,
                          float maxGain) {
  typedef cub::BlockReduce<float, NTHREADS> Reducer;
  __shared__ Reducer::TempStorage scratch;
  __shared__ float gain;

  const float* lineIn = (const float*)((const char*)devIn + blockIdx.x * inPitch);
  float* lineOut = (float*)((char*)devOut + blockIdx.x * outPitch);

  float mine = 0.f;
  for (int k = threadIdx.x; k < nx; k += NTHREADS) mine += lineIn[k];

  float lineSum = Reducer(scratch).Sum(mine);
  if (threadIdx.x == 0) /* the other threads don't get the total */
    gain = fminf(target / fmaxf(lineSum / nx, 1e-6f), maxGain);
  __syncthreads();

  for (int k = threadIdx.x; k < nx; k += NTHREADS) lineOut[k] = fminf(lineIn[k] * gain, 1.f);
}

int main(void) {
  const int Nx = 1000, Ny = 600;
  const size_t lineBytes = Nx * sizeof(float);

  /* fake data: a ramp with every fifth row dimmed */
  float* host = (float*)malloc(lineBytes * Ny);
  for (int j = 0; j < Ny; j++)
    for (int i = 0; i < Nx; i++) host[j * Nx + i] = (j % 5 ? 1.f : 0.6f) * i / Nx;

  float *devIn, *devOut;
  size_t inPitch, outPitch;
  cudaMallocPitch((void**)&devIn, &inPitch, lineBytes, Ny);
  cudaMallocPitch((void**)&devOut, &outPitch, lineBytes, Ny);
  cudaMemcpy2D(devIn, inPitch, host, lineBytes, lineBytes, Ny, cudaMemcpyHostToDevice);

  LevelRows<<<Ny, NTHREADS>>>(devIn, inPitch, devOut, outPitch, Nx, 0.45f, 3.0f);

  cudaMemcpy2D(host, lineBytes, devOut, outPitch, lineBytes, Ny, cudaMemcpyDeviceToHost);
  printf("status: %s\n", cudaGetErrorString(cudaGetLastError()));
  printf("middle of rows 0 and 1: %f %f\n", host[Nx / 2], host[Nx + Nx / 2]);

  cudaFree(devIn);
  cudaFree(devOut);
  free(host);
  return 0;
}
