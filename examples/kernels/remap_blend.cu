// Two frames, each read where its map points, and blended. Frames and result go through surfaces.
//
//   texeltap left.png --input r=right.png --input a=map0.npy --input b=map1.npy -f remap_blend.cu:with=r,map0=a,map1=b
struct RemapBlend {
  static constexpr ResultSpec result{.size_of = "map0"};
  Surface<Rgba8> in;
  Surface<Rgba8> with;
  Texture<Rg32f> map0;
  Texture<Rg32f> map1;
  Surface<Rgba8> out;
  float share = 0.5F;

  static constexpr void describe(auto& param) {
    param(&RemapBlend::with, {.key = "with", .help = "The second frame."});
    param(&RemapBlend::map0, {.key = "map0", .help = "Two channels: x and y in the first frame."});
    param(&RemapBlend::map1, {.key = "map1", .help = "The same for the second."});
    param(&RemapBlend::share, {.key = "share", .range = {0, 1}, .help = "The second frame's."});
  }
};

// A surface reads as transparent outside the image. This gives opaque black there, and for NaN.
__device__ Rgba nearest(const Surface<Rgba8>& frame, Rgba place) {
  const float x = rintf(place.r);
  const float y = rintf(place.g);
  return x >= 0 && y >= 0 && x < frame.width && y < frame.height ? frame(x, y) : Rgba{0, 0, 0, 1};
}

__global__ void remap_blend(const RemapBlend v) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= v.out.width || y >= v.out.height) return;
  v.out.write(x, y, mix(nearest(v.in, v.map0(x, y)), nearest(v.with, v.map1(x, y)), v.share));
}
