// nvcc sepia_inplace.cu -o sepia && ./sepia < in.ppm > out.ppm
#include <iostream>
#include <string>
#include <vector>

struct Pixel {
  unsigned char r, g, b;
};

__device__ unsigned char blend(float original, float toned, float t) {
  return (unsigned char)(original + t * (fminf(toned, 255.0f) - original) + 0.5f);
}

// no neighbours needed, so the picture is just a long list and we can overwrite it
__global__ void sepia(Pixel* pixels, int n, float strength) {
  int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    Pixel p = pixels[i];
    pixels[i].r = blend(p.r, 0.393f * p.r + 0.769f * p.g + 0.189f * p.b, strength);
    pixels[i].g = blend(p.g, 0.349f * p.r + 0.686f * p.g + 0.168f * p.b, strength);
    pixels[i].b = blend(p.b, 0.272f * p.r + 0.534f * p.g + 0.131f * p.b, strength);
  }
}

int main() {
  std::string magic;
  int w = 0, h = 0, maxval = 0;
  std::cin >> magic >> w >> h >> maxval;
  std::cin.get();
  if (magic != "P6" || maxval != 255) {
    std::cerr << "I only understand 8 bit binary PPM" << std::endl;
    return 1;
  }

  int n = w * h;
  std::vector<Pixel> picture(n);
  std::cin.read((char*)picture.data(), n * sizeof(Pixel));

  Pixel* gpu;
  cudaMalloc(&gpu, n * sizeof(Pixel));
  cudaMemcpy(gpu, picture.data(), n * sizeof(Pixel), cudaMemcpyHostToDevice);

  float strength = 0.85f;
  sepia<<<64, 256>>>(gpu, n, strength);

  cudaMemcpy(picture.data(), gpu, n * sizeof(Pixel), cudaMemcpyDeviceToHost);
  cudaFree(gpu);

  std::cout << "P6\n" << w << " " << h << "\n255\n";
  std::cout.write((char*)picture.data(), n * sizeof(Pixel));
  return 0;
}
