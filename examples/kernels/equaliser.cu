// Histogram equalisation of luma, in three passes that share two buffers: count, sum up, and look up.
constexpr int levels = 256;

struct Equaliser {
  float amount = 1;
  Texture<> in;
  tt::Buffer<unsigned, levels> counts;
  tt::Buffer<float, levels> curve;
  Surface<Rgba16> out;

  static constexpr void describe(auto& param) {
    param(&Equaliser::amount, {.key = "amount", .range = {0, 1}});
    param(&Equaliser::counts, tt::Memory::zeroed, "counts");
    param(&Equaliser::curve, tt::Memory::zeroed, "curve");
  }

  static constexpr tt::PassSpec passes[] = {
      {.kernel = "count_levels"}, {.kernel = "sum_up", .block = {levels, 1}, .blocks = 1}, {.kernel = "look_up"}};
};

__device__ int level_of(Rgba c) { return __float2int_rn(saturated(luma(c)) * (levels - 1)); }

// A block has as many threads as there are levels, and counts in shared memory first.
__global__ void count_levels(const Equaliser v) {
  __shared__ unsigned counts[levels];
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  counts[thread] = 0;
  __syncthreads();
  if (x < v.in.width && y < v.in.height) atomicAdd(&counts[level_of(v.in(x, y))], 1);
  __syncthreads();
  if (counts[thread] > 0) atomicAdd(&v.counts[thread], counts[thread]);
}

__global__ void sum_up(const Equaliser v) {
  unsigned up_to_here = 0;
  for (int level = 0; level <= threadIdx.x; ++level) up_to_here += v.counts[level];
  v.curve[threadIdx.x] = up_to_here / (static_cast<float>(v.in.width) * v.in.height);
}

__global__ void look_up(const Equaliser v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= v.out.width || y >= v.out.height) return;
  const Rgba c = v.in(x, y);
  const float lift = v.amount * (v.curve[level_of(c)] - luma(c));
  v.out.write(x, y, {c.r + lift, c.g + lift, c.b + lift, c.a});
}
