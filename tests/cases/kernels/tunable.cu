// A kernel to tune: `GAIN` changes its result, and `Reads` only its time.
#define GAIN 2

template <int Reads>
__global__ void scale(const float* in, float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int i = 0; i < Reads; ++i) sum += __ldcv(&in[y * width + x]) / Reads;
  out[y * width + x] = sum * GAIN / 4;
}

void launch(const float* in, float* out, int width, int height) {
  scale<64><<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(in, out, width, height);
}
