// A box blur as a full kernel. A block loads its tile into shared memory once, then sums along rows and along columns.
constexpr int side = 16;
constexpr int max_radius = 8;

struct TiledBlur {
  static constexpr BlockSpec block{.width = side, .height = side};
  Texture<> in;
  Surface<Rgba8> out;
  int radius = 4;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&TiledBlur::radius, {.key = "radius", .range = {0, max_radius}});
    param(&TiledBlur::border, border_spec);
  }
};

__global__ void tiled_blur(const TiledBlur v) {
  __shared__ Rgba tile[side + 2 * max_radius][side + 2 * max_radius];
  __shared__ Rgba row_sums[side + 2 * max_radius][side];
  const int left = blockIdx.x * side;
  const int top = blockIdx.y * side;
  const int window = 2 * v.radius + 1;
  const int padded = side + 2 * v.radius;

  for (int row = threadIdx.y; row < padded; row += side) {
    for (int column = threadIdx.x; column < padded; column += side)
      tile[row][column] = v.in(left + column - v.radius, top + row - v.radius);
  }
  __syncthreads();

  for (int row = threadIdx.y; row < padded; row += side) {
    Rgba sum{};
    for (int i = 0; i < window; ++i) sum += tile[row][threadIdx.x + i];
    row_sums[row][threadIdx.x] = sum;
  }
  __syncthreads();

  Rgba sum{};
  for (int i = 0; i < window; ++i) sum += row_sums[threadIdx.y + i][threadIdx.x];
  const int x = left + threadIdx.x;
  const int y = top + threadIdx.y;
  if (x < v.out.width && y < v.out.height) v.out.write(x, y, sum * (1.0F / (window * window)));
}
