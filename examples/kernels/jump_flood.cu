// The distance to the nearest bright pixel, by jump flooding: one pass, repeated with a step that halves each time.
constexpr int jumps = 13;  // Enough for 8192 pixels a side.

struct JumpFlood {
  float threshold = 0.9F;
  float reach = 100;
  Texture<> in;
  tt::PingPong<Rg32f> nearest;  // The position of the nearest seed so far, or -1.
  tt::Iteration jump;
  Surface<Gray32f> out;

  static constexpr void describe(auto& param) {
    param(&JumpFlood::threshold, {.key = "threshold", .range = {0, 1}, .help = "Brighter pixels are seeds."});
    param(&JumpFlood::reach,
          {.key = "reach", .range = {1, 1000}, .logarithmic = true, .help = "The distance that is white."});
    param(&JumpFlood::nearest, tt::Memory::zeroed, "nearest");
    param(&JumpFlood::jump);
  }

  static constexpr ResultSpec result{.channels = 1};
  static constexpr tt::PassSpec passes[] = {
      {.kernel = "plant", .swaps = true}, {.kernel = "flood", .times = jumps, .swaps = true}, {.kernel = "measure"}};
};

__device__ int2 position() {
  return {int(blockIdx.x * blockDim.x + threadIdx.x), int(blockIdx.y * blockDim.y + threadIdx.y)};
}
__device__ float distance_to(Rgba seed, int2 at) { return seed.r < 0 ? 1e9F : hypotf(seed.r - at.x, seed.g - at.y); }

__global__ void plant(const JumpFlood v) {
  const auto [x, y] = position();
  if (x >= v.in.width || y >= v.in.height) return;
  v.nearest.next.write(x, y, luma(v.in(x, y)) > v.threshold ? Rgba{float(x), float(y)} : splat(-1));
}

__global__ void flood(const JumpFlood v) {
  const int2 at = position();
  const int step = 1 << (v.jump.count - 1 - v.jump.index);
  Rgba best = splat(-1);
  for (int j = -1; j <= 1; ++j) {
    for (int i = -1; i <= 1; ++i) {
      const int x = at.x + i * step;
      const int y = at.y + j * step;
      if (x < 0 || y < 0 || x >= v.out.width || y >= v.out.height) continue;
      const Rgba seed = v.nearest.previous(x, y);
      if (distance_to(seed, at) < distance_to(best, at)) best = seed;
    }
  }
  v.nearest.next.write(at.x, at.y, best);
}

__global__ void measure(const JumpFlood v) {
  const int2 at = position();
  v.out.write(at.x, at.y, splat(distance_to(v.nearest.previous(at.x, at.y), at) / v.reach));
}
