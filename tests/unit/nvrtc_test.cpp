#include <nvrtc.h>

#include <array>
#include <string>

#include "kernels/user/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

// NVRTC compiles with no GPU, and with no standard library.
TEST(Nvrtc, CompilesEveryFilterWithTheReaderAndTheWriter) {
  const char* const source = R"(
    #include "kernels/sdk/writer.hpp"
    __global__ void kernel(tt::Sobel sobel, tt::Readers in, tt::Writer out) {
      tt::Patch<1, 1> patch{0, 0, 0, {{sobel(in, 0, 0)}}};
      out.run_steps(patch);
      *out.view.row<tt::Rgba>(0) = patch.pixels[0][0];
    })";
  const std::array options{"-std=c++20", "-default-device", "-arch=sm_75", "-I" TEXELTAP_SOURCE_DIR,
                           "-I" TEXELTAP_GENERATED_DIR};
  nvrtcProgram program = nullptr;
  ASSERT_EQ(nvrtcCreateProgram(&program, source, "kernel.cu", 0, nullptr, nullptr), NVRTC_SUCCESS);
  const nvrtcResult result = nvrtcCompileProgram(program, options.size(), options.data());
  std::size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, ' ');
  nvrtcGetProgramLog(program, log.data());
  nvrtcDestroyProgram(&program);
  EXPECT_EQ(result, NVRTC_SUCCESS) << log;
}

/// The examples, and the blocks of docs/kernels.md.
std::vector<std::string> published_kernels() {
  std::vector<std::string> texts;
  for (const EmbeddedFile& file : embedded_files()) {
    if (is_kernel_file(file.path)) texts.emplace_back(file.bytes);
  }
  const std::string manual = read_file(Path(TEXELTAP_SOURCE_DIR) / "docs/kernels.md");
  constexpr std::string_view opening = "```cuda\n";
  for (std::size_t start = 0; (start = manual.find(opening, start)) != std::string::npos;) {
    start += opening.size();
    texts.push_back(manual.substr(start, manual.find("```", start) - start));
  }
  return texts;
}

TEST(Nvrtc, CompilesEveryPublishedKernelToTheSameFilterAsTheCpusCompiler) {
  const KernelFolder folder;
  const std::vector<std::string> texts = published_kernels();
  ASSERT_GE(texts.size(), 10);
  for (const std::string& text : texts) {
    SCOPED_TRACE(text);
    const Stage cpu = folder.stage(text);
    const Stage gpu = folder.stage(text, "checked=on", 90);
    const KernelProgram& a = *cpu.filter->program;
    const KernelProgram& b = *gpu.filter->program;
    EXPECT_EQ(a.defaults, b.defaults);
    EXPECT_TRUE(std::ranges::equal(a.fields, b.fields, {}, &rtc::Field::offset, &rtc::Field::offset));
    EXPECT_NE(b.compiled.code.find((b.plain ? b.plain->entry : b.entries.at(0)) + '\0'), std::string::npos);
  }
}

TEST(Nvrtc, BothCompilersTakeCommonCudaAndRefuseAMissingReturn) {
  const KernelFolder folder;
  const std::string text = R"(
      __constant__ float weights[2]{0.5F, 2};
      struct F { __device__ Rgba operator()(Rgba c) const {
        const float3 v = make_float3(__saturatef(7), __expf(0), __fdividef(1, 4));
        assert(v.x == v.y);
        c *= weights[1];
        return 1 - v.z * c / weights[0];
      } };)";
  folder.stage(text, "", 90);
  const Frame frame = random_frame({8, 8});
  EXPECT_LE(max_difference(Processor(make_cpu_backend()).process({{folder.stage(text)}}, inputs_of(frame)),
                           run_on_cpu({"invert"}, frame)),
            0);
  EXPECT_REFUSED(folder.stage("struct F {\n Rgba operator()(Rgba c) const { c.r = 1; } };", "", 90), Error,
                 "mine.cu:2: error");
}

TEST(Nvrtc, ARowIsAPlainPointer) {
  const KernelFolder folder;
  const std::string text = R"(
      struct F { Pitched<Rgba8> in; Pitched<Rgba8> out; };
      __global__ void k(F v) {
        const auto* const from = v.in.row(blockIdx.y);
        *reinterpret_cast<uint4*>(v.out.row(blockIdx.y)) = *reinterpret_cast<const uint4*>(from);
      })";
  for (const char* settings : {"", "checked=on"})
    EXPECT_FALSE(folder.stage(text, settings, 90).filter->program->compiled.code.empty());
}

TEST(Nvrtc, WithoutAGpuAFullKernelIsCompiledForItsErrors) {
  const KernelFolder folder;
  const Stack stack{{folder.example("tiled_blur")}};
  EXPECT_REFUSED(Processor(make_cpu_backend()).process(stack, inputs_of(random_frame({8, 8}))), Error, "needs a GPU");
  const std::string views = "struct F { Surface<Rgba8> out; };\n";
  EXPECT_REFUSED(folder.stage(views + "\n__global__ void k(F v) { nothing(); }"), Error,
                 "mine.cu:3: error: identifier");
  EXPECT_REFUSED(folder.stage(views + "__global__ void k(F v, int more) {}"), Error, "by value, and nothing else");
  EXPECT_REFUSED(folder.stage("struct F { Texture<> in; };\n__global__ void k(F v) {}"), Error,
                 "needs a view named out");
  EXPECT_EQ(
      folder.stage(views + "extern \"C\" __global__ void __launch_bounds__(256) k(const __grid_constant__ F v) {}")
          .filter->program->entries.at(0),
      "k");
}

}  // namespace
}  // namespace tt::test
