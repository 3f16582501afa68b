#include "core/pixels/format_table.hpp"
#include "kernels/user/program.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

class UserKernelOnGpu : public GpuTest {
 protected:
  /// In both CUDA modes.
  static void expect_gives(const Stage& stage, const std::vector<NamedFrame>& inputs, const Frame& expected,
                           float tolerance = one_level) {
    GlProcessor gl;
    EXPECT_LE(max_difference(run_through_gl(gl, {{stage}}, inputs), expected), tolerance) << "cuda-interop";
    EXPECT_LE(max_difference(Processor(make_cuda_backend()).process({{stage}}, inputs), expected), tolerance)
        << "cuda-copy";
  }

  const KernelFolder folder;
  const int capability = probe_cuda().capability;
  const Frame picture = random_frame({333, 211});
};

TEST_F(UserKernelOnGpu, GathersAndPointwiseFiltersMatchBuiltInOnesInEveryFormat) {
  const Stage warm = folder.example("warm", "amount=0.5", capability);
  const Stage convolve = folder.example("convolve", "weights=1 1 1; 1 1 1; 1 1 1,border=wrap", capability);
  for (const ImageDesc& desc : every_kind(67, 41)) {
    const Frame frame = random_frame(desc);
    expect_gives(convolve, inputs_of(frame), run_on_cpu({"box:radius=1,border=wrap"}, frame));
    if (desc.format.channels == 3)
      expect_gives(warm, inputs_of(frame), run_on_cpu({"color-matrix:matrix=1.5 0 0; 0 1 0; 0 0 0.5"}, frame));
  }
}

TEST_F(UserKernelOnGpu, AGatherReadsEveryBorderAsTheBuiltInOnesDo) {
  for (const Frame& frame : {picture, random_frame({2, 1})}) {
    for (const std::string border : {"clamp", "mirror", "wrap", "zero"}) {
      const std::string rest = "=0.5 0 0 0 0; 0 0 0 0 0; 0 0 0 0 0; 0 0 0 0 0; 0 0 0 0 0.5,border=" + border;
      expect_gives(folder.example("convolve", "weights" + rest, capability), inputs_of(frame),
                   run_on_cpu({"convolve:kernel" + rest}, frame));
    }
  }
}

TEST_F(UserKernelOnGpu, EveryFormatIsStoredExactly) {
  const Stage same = folder.stage("struct F { TT_HD Rgba operator()(Rgba c) const { return c; } };", "", capability);
  for (const ImageDesc& desc : every_kind(67, 41)) {
    SCOPED_TRACE(name_of(desc));
    const Frame frame = random_frame(desc);
    expect_gives(same, inputs_of(frame), frame, 0);
  }
}

TEST_F(UserKernelOnGpu, TheTiledBlurIsABoxAndReportsItsResources) {
  const Stage stage = folder.example("tiled_blur", "radius=5,border=mirror", capability);
  expect_gives(stage, inputs_of(picture), run_on_cpu({"box:radius=5,border=mirror"}, picture));
  const KernelReport report = required(stage.filter->program->report(0));
  EXPECT_EQ(report.shared_bytes, (32 * 32 + 32 * 16) * 16);
  EXPECT_GT(report.registers, 0);
  EXPECT_GT(report.microseconds, 0);
  EXPECT_THAT(report.occupancy, testing::AllOf(testing::Gt(0), testing::Le(1)));
}

TEST_F(UserKernelOnGpu, ViewsGetTheirOwnTypeAndMemory) {
  const auto plane =
      inputs_of(random_frame({333, 211, {Sample::u8, 1}}), {{"w", random_frame({333, 211, {Sample::f16, 1}}, 2)}});
  expect_gives(folder.example("weigh_plane", "weights=w", capability), plane,
               run_on_cpu({"multiply:with=w"}, plane[0].frame, {plane[1]}, {.depth = Sample::f32}), 1e-6F);

  const Frame second = random_frame(picture.desc, 2);
  const auto map = [](int by) {
    return make_frame({100, 50, {Sample::f32, 2}},
                      [=](int x, int y) { return Rgba{static_cast<float>(x + by), static_cast<float>(y), 0, 1}; });
  };
  const Frame expected = make_frame(
      {100, 50}, [&](int x, int y) { return mix(pixel_at(picture, x + 3, y), pixel_at(second, x + 70, y), 0.25F); });
  expect_gives(folder.example("remap_blend", "with=r,map0=a,map1=b,share=0.25", capability),
               inputs_of(picture, {{"r", second}, {"a", map(3)}, {"b", map(70)}}), expected);
}

TEST_F(UserKernelOnGpu, CheckedModeCatchesAnOutOfBoundsWriteAndMarksWhatWasNotWritten) {
  const Stage stage = folder.stage(R"(
      struct F { static constexpr ResultSpec result{.sample = Sample::f32}; Surface<Rgba32f> out; };
      __global__ void k(F v) {
        const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x < v.out.width && y < v.out.height) v.out.write(x, x == 5 && y == 6 ? 9999 : y, splat(1));
      })",
                                   "checked=on", capability);
  expect_gives(
      stage, inputs_of(picture),
      make_frame(picture.desc.with_sample(Sample::f32), [](int x, int y) { return splat(x == 5 && y == 6 ? NAN : 1); }),
      0);
  EXPECT_EQ(required(stage.filter->program->report(0)).finding, "it writes (5, 9999) of its result, which is 333x211");
}

TEST_F(UserKernelOnGpu, ViewsTestBoundsWithoutCheckedMode) {
  for (const char* view : {"Surface", "Pitched"}) {
    SCOPED_TRACE(view);
    const Stage stage = folder.stage(fmt::format(R"(
        struct F {{ {0}<Rgba8> in; {0}<Rgba8> out; }};
        __global__ void k(F v) {{
          const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
          v.out.write(x, y, v.in(x, y) + v.in(-1, y) + v.in(v.in.width, y) + v.in(x, -1) + v.in(x, v.in.height));
          v.out.write(-1, y, splat(1));
          v.out.write(v.out.width + x, y, splat(1));
          v.out.write(x, v.out.height + y, splat(1));
        }})",
                                                 view),
                                     "", capability);
    expect_gives(stage, inputs_of(picture), picture, 0);
    EXPECT_EQ(required(stage.filter->program->report(0)).finding, "");
  }
}

TEST_F(UserKernelOnGpu, ARowOutsideTheImageIsScratch) {
  const Stage stage = folder.stage(R"(
      struct F { Pitched<Rgba8> in; Pitched<Rgba8> out; };
      __global__ void k(F v) {
        const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x >= v.out.width) return;
        auto* const row = v.out.row(y);
        row[x] = v.in.row(y)[x];
        v.out.row(-1 - y)[x] = v.out.row(v.out.height + y)[x] = Rgba8{};
      })",
                                   "", capability);
  expect_gives(stage, inputs_of(picture), picture, 0);
}

}  // namespace
}  // namespace tt::test
