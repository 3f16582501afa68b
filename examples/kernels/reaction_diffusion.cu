// The Gray-Scott model of two chemicals. It needs no input, and a drag over the picture adds more of the second.
#include <texeltap/vectors.hpp>

struct ReactionDiffusion {
  float feed = 0.037F;
  float kill = 0.06F;
  int steps = 24;
  Rgba ink{1, 0.72F, 0.25F, 1};
  Rgba paper{0.04F, 0.09F, 0.18F, 1};
  tt::Mouse mouse;
  tt::PingPong<Rg32f> chemicals;
  Surface<Rgba8> out;

  static constexpr void describe(auto& param) {
    using Self = ReactionDiffusion;
    param(&Self::feed, {.key = "feed", .range = {0.01, 0.09}});
    param(&Self::kill, {.key = "kill", .range = {0.04, 0.07}});
    param(&Self::steps, {.key = "steps", .range = {1, 200}, .help = "For each frame."});
    param(&Self::ink, {.key = "ink"});
    param(&Self::paper, {.key = "paper"});
    param(&Self::mouse);
    param(&Self::chemicals, tt::Memory::kept, "chemicals");
  }

  static constexpr ResultSpec result{.channels = 3};
  static constexpr tt::PassSpec passes[] = {
      {.kernel = "seed"}, {.kernel = "react", .times_from = "steps", .swaps = true}, {.kernel = "paint"}};

  /// The edges wrap round.
  __device__ float2 at(int x, int y) const {
    const Rgba both = chemicals.previous((x + out.width) % out.width, (y + out.height) % out.height);
    return {both.r, both.g};
  }
};

__global__ void seed(const ReactionDiffusion v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const bool is_drop = fract(sinf(x / 12 * 12.9898F + y / 12 * 78.233F) * 437.585F) > 0.97F;
  const bool is_touched = v.mouse.down && distance(make_float2(x, y), make_float2(v.mouse.x, v.mouse.y)) < 8;
  if (!v.chemicals.previous.given()) v.chemicals.previous.write(x, y, is_drop ? Rgba{0.5F, 0.5F} : Rgba{1, 0});
  if (is_touched) v.chemicals.previous.write(x, y, {0.5F, 0.5F});
}

__global__ void react(const ReactionDiffusion v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const float2 here = v.at(x, y);
  const float2 sides = v.at(x - 1, y) + v.at(x + 1, y) + v.at(x, y - 1) + v.at(x, y + 1);
  const float2 corners = v.at(x - 1, y - 1) + v.at(x + 1, y - 1) + v.at(x - 1, y + 1) + v.at(x + 1, y + 1);
  const float2 spread = (0.2F * sides + 0.05F * corners - here) * make_float2(1, 0.5F);
  const float reaction = here.x * here.y * here.y;
  const float2 next =
      here + spread + make_float2(v.feed * (1 - here.x) - reaction, reaction - (v.kill + v.feed) * here.y);
  v.chemicals.next.write(x, y, {next.x, next.y});
}

__global__ void paint(const ReactionDiffusion v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  v.out.write(x, y, mix(v.paper, v.ink, smoothstep(0.08F, 0.3F, v.at(x, y).y)));
}
