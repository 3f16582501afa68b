// Several GpuMat-like images in one kernel, as one struct of typed views. cv::cuda::GpuMat works in place of `Mat`.
#include <texeltap/show.hpp>
#include <texeltap/views.hpp>

struct Mat {
  Mat(int rows, int cols, int channels, int depth)
      : rows(rows), cols(cols), channel_count(channels), depth_code(depth) {
    if (cudaMallocPitch(&data, &step, cols * elemSize(), rows) != cudaSuccess)
      throw std::runtime_error(cudaGetErrorString(cudaGetLastError()));
  }
  int channels() const { return channel_count; }
  int depth() const { return depth_code; }
  size_t elemSize() const { return channel_count * (depth_code == 0 ? 1 : 4); }

  unsigned char* data = nullptr;
  size_t step = 0;
  int rows, cols, channel_count, depth_code;
};
constexpr int cv_8u = 0;
constexpr int cv_32f = 5;

struct Images {
  texeltap::PitchedView<uchar3> colour;
  texeltap::PitchedView<float> weight;
  texeltap::PitchedView<uchar3> result;
};

__global__ void paint(Images images) {
  const int x = threadIdx.x;
  const int y = blockIdx.x;
  images.colour.write(x, y, make_uchar3(x, y, 200));
  images.weight.write(x, y, (x / 32 + y / 32) % 2 == 0 ? 1 : 0.5F);
}

__global__ void weigh(Images images) {
  const int x = threadIdx.x;
  const int y = blockIdx.x;
  const uchar3 pixel = images.colour.read(x, y);
  const float weight = images.weight.read(x, y);
  images.result.write(x, y, make_uchar3(pixel.x * weight, pixel.y * weight, pixel.z * weight));
}

int main() {
  const Mat colour(192, 256, 3, cv_8u);
  const Mat weight(192, 256, 1, cv_32f);
  const Mat result(192, 256, 3, cv_8u);
  using texeltap::pitched;
  const Images images{pitched<uchar3>(colour), pitched<float>(weight), pitched<uchar3>(result)};
  paint<<<result.rows, result.cols>>>(images);
  weigh<<<result.rows, result.cols>>>(images);
  texeltap::show("weighed", result);
  texeltap::show("weight", weight);
}
