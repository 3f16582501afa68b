// How ordinary CUDA files are read and bound. tests/python/test_kernels.py runs them.
#include "engine/sweep.hpp"
#include "kernels/user/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

class PlainKernel : public testing::Test {
 protected:
  /// `expected` is as "key=value|key=value".
  static void expect_binding(const Stage& stage, std::string_view expected) {
    std::vector<std::string> all;
    all.reserve(stage.values.size());
    for (std::size_t i = 0; i < stage.values.size(); ++i)
      all.push_back(fmt::format("{}={}", stage.filter->params[i].spec.key, to_text(stage.values[i])));
    EXPECT_THAT(all, testing::IsSupersetOf(split(expected, "|")));
  }

  void build(std::string_view text, const std::string& settings = "") const {
    write_file(folder / "k.cu", text);
    Stage stage = parse_stage(fmt::format("{}:{}", (folder / "k.cu").string(), settings));
    build_kernel(stage, 90);
  }

  const KernelFolder folder;
};

TEST_F(PlainKernel, FilesInOtherPeoplesStylesAreBoundAsTheirHostCodeWould) {
  for (const auto& [file, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"sobel_tex", "texSrc-format=gray8|Pitch-is=pitch|grid-x=result_height|fGain=0.5|block-x=256"},
           {"binomial_tile", "c_Taps=0.0625 0.25 0.375 0.25 0.0625|d_Dst-is=output|block-x=32|block-y=8|TILE_W=32"},
           {"bilateral_rgba", "id-is=input|od-channels=4|r=3|sigmaRange=0.15|cSpatial="},
           {"swirl_surface", "outSurf-format=rgba8|texture-filter=linear|texture-coordinates=normalized|twist=1.75"},
           {"bgr_luma", "frame-is=input|frame-channels=3|frame-order=bgr|mono-channels=1|monoWidthStep-is=pitch"},
           {"sharpen_gpumat", "T=uchar|amount=0.8|src-cols-is=width|dst-step-is=pitch"},
           {"half_size", "preview-cols-is=result-width|result-width=ceil(width / 2)|result-height=ceil(height / 2)"},
           {"median_window", "KSIZE=3|CN=3|srcData-channels=3|nRows-is=height"},
           {"sepia_inplace", "pixels-is=in-place|n-is=pixels|strength=0.85"},
           {"augment_chw", "x-order=planar|y-is=output|grid-x=ceil(result_width * result_height / 512)"},
           {"row_gain_cub", "NTHREADS=128|grid-x=result_height|inPitch-is=pitch|maxGain=3"},
           {"plasma", "res-x-is=width|time-is=time|zoom=9"}}) {
    SCOPED_TRACE(file);
    const std::string text = read_file(Path(TEXELTAP_SOURCE_DIR) / fmt::format("tests/cases/kernels/{}.cu", file));
    expect_binding(folder.stage(text, "", 90), expected);
  }
}

TEST_F(PlainKernel, OurNamesAreNotInItsWay) {
  expect_binding(folder.stage(R"(
      struct Rgba { unsigned char r, g, b, a; };
      template <class T> struct Texture { T gain; };
      namespace tt { __device__ float luma(Rgba c) { return c.g; } }
      __global__ void k(const Rgba* in, float* out, int n) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) out[i] = Texture<float>{2}.gain * tt::luma(in[i]);
      })",
                              "", 90),
                 "in-is=input|in-order=rgb|out-is=output|n-is=pixels");
}

TEST_F(PlainKernel, WhatIsAmbiguousIsAsked) {
  const char* const two =
      "__global__ void first(float* p) { p[0] = 1; }\n__global__ void second(float* p) { p[0] = 2; }";
  EXPECT_REFUSED(build(two), UsageError, "entry=first|second");
  EXPECT_NO_THROW(build(two, "entry=second"));

  const char* const both =
      "__global__ void k(float* a, float* b, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; a[i] = b[i] = n; "
      "}";
  EXPECT_REFUSED(build(both), UsageError, "a-is=");
  EXPECT_NO_THROW(build(both, "a-is=output,b-is=scratch"));

  const char* const generic = "template <class T> __global__ void k(T* p) { p[blockIdx.x] = 1; }";
  EXPECT_REFUSED(build(generic), UsageError, "give T=");
  EXPECT_REFUSED(build(generic, "T=int>(); //"), UsageError, "give T=");
  EXPECT_NO_THROW(build(generic, "T=float"));
}

TEST_F(PlainKernel, AnErrorHasItsLineThoughHostCodeIsLeftOut) {
  EXPECT_REFUSED(
      build("#include <vector>\nint main() {\n  nonsense();\n}\n__global__ void k(float* p) {\n  p[0] = q;\n}"), Error,
      "k.cu:6:");
}

TEST_F(PlainKernel, OnlyGuardOffRemovesTheGuard) {
  const char* const text = "__global__ void k(float** p) { *p = (float*)malloc(4); }";
  EXPECT_REFUSED(build(text, "checked=off"), Error, "malloc");
  EXPECT_TRUE(folder.example("plain", "checked=off", 90).filter->program->compiled.guard);
  EXPECT_FALSE(folder.example("plain", "guard=off", 90).filter->program->compiled.guard);
}

TEST_F(PlainKernel, ASweepVariesBlocksAndMacrosByLists) {
  const Stage stage = folder.stage(
      "#define STEP 2\n__global__ void k(float* p) { p[blockIdx.x * blockDim.x + threadIdx.x] *= STEP; }", "", 90);
  const Sweep sweep({{stage}}, {SweepAxis::parse("mine.block-x=64,128,256"), SweepAxis::parse("mine.STEP=2,3")});
  EXPECT_TRUE(sweep.varies_only_builds());
  ASSERT_EQ(sweep.points.size(), 6);
  const Stage last = sweep.applied(sweep.points.back(), sweep.stack).stages[0];
  EXPECT_TRUE(last.needs_build());
  expect_binding(last, "block-x=256|STEP=3");
}

}  // namespace
}  // namespace tt::test
