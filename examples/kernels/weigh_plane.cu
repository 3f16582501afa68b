// One plane of bytes times float weights, with each in its own type. x counts pixels in all three views.
//
//   texeltap frame.nv12 --raw 1920x1080:nv12.y --input w=weights.npy -f weigh_plane.cu:weights=w
struct WeighPlane {
  static constexpr ResultSpec result{.sample = Sample::f32};
  Texture<Gray8> in;
  Pitched<Gray32f> weights;
  Pitched<Gray32f> out;

  static constexpr void describe(auto& param) {
    param(&WeighPlane::weights, {.key = "weights", .help = "One channel. Beyond its edges, the result is 0."});
  }
};

__global__ void weigh_plane(const WeighPlane v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= v.out.width || y >= v.out.height) return;
  const unsigned char level = v.in.read(x, y).channel[0];
  const float weight = x < v.weights.width && y < v.weights.height ? v.weights.read(x, y).channel[0] : 0;
  v.out.store(x, y, {level / 255.0F * weight});
}
