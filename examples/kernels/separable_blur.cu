// A Gaussian blur in two passes, through an intermediate image.
struct SeparableBlur {
  float sigma = 3;
  Border border = Border::clamp;  // So that reading outside is meant.
  Texture<> in;
  Pitched<Rgba32f> rows;
  Surface<Rgba32f> out;

  static constexpr void describe(auto& param) {
    param(&SeparableBlur::sigma, {.key = "sigma", .range = {0.3, 30}, .logarithmic = true, .help = "In pixels."});
    param(&SeparableBlur::rows, tt::Memory::zeroed, "rows");
  }

  static constexpr tt::PassSpec passes[] = {{.kernel = "blur_across"}, {.kernel = "blur_down"}};
};

/// `tap(i)` is the pixel at a distance of `i`.
__device__ Rgba weighted_mean(float sigma, auto tap) {
  Rgba sum{};
  float weights = 0;
  for (int radius = ceilf(4 * sigma), i = -radius; i <= radius; ++i) {
    const float weight = expf(-0.5F * i * i / (sigma * sigma));
    sum += tap(i) * weight;
    weights += weight;
  }
  return sum / weights;
}

__global__ void blur_across(const SeparableBlur v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  v.rows.write(x, y, weighted_mean(v.sigma, [&](int i) { return v.in(x + i, y); }));
}

__global__ void blur_down(const SeparableBlur v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  v.out.write(x, y, weighted_mean(v.sigma, [&](int i) { return v.rows(x, clamped(y + i, 0, v.rows.height - 1)); }));
}
