#include <gtest/gtest.h>
#include <nvrtc.h>

#include <array>
#include <string>

namespace {

// NVRTC compiles with no GPU, and with no standard library.
TEST(Nvrtc, CompilesEveryFilterWithTheReaderAndTheWriter) {
  const char* const source = R"(
    #include "kernels/writer.hpp"
    __global__ void kernel(tt::Sobel sobel, tt::Readers in, tt::Writer out) {
      tt::Patch<1, 1> patch{0, 0, 0, {{sobel(in, 0, 0)}}};
      out.run_steps(patch);
      *out.view.row<tt::Rgba>(0) = patch.pixels[0][0];
    })";
  const std::array options{"-std=c++20", "-default-device", "-arch=sm_75", "-I" TEXELTAP_SOURCE_DIR};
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

}  // namespace
