// These take nearly all of the GPU's memory, so no other test may run beside them.
#include <gmock/gmock.h>

#include "core/cuda/owners.hpp"
#include "tests/support/gpu.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

using ScarceGpu = Viewer;

constexpr const char* large_source = "pattern:ramp:12000x8000";  // In floats, it has 1.4 GiB.

cuda::DeviceMemory all_but(std::size_t mebibytes) {
  std::size_t free = 0;
  std::size_t total = 0;
  cuda::check(cudaMemGetInfo(&free, &total), "measure its memory");
  return cuda::allocate_device(free - (mebibytes << 20));
}

TEST_F(ScarceGpu, TheWindowSaysSoAndGoesOn) {
  TT_NEED_CUDA()
  open({"in.png", large_source, "-f", "gaussian", "-f", "sobel"});
  const Frame before = result();
  cuda::DeviceMemory taken = all_but(256);
  press("Right");
  EXPECT_TRUE(eventually([&] { return shows_an_error(); }));
  press("Left");
  EXPECT_LE(max_difference(result(), before), one_level);
  taken.reset();
  press("Right");
  EXPECT_TRUE(eventually([&] { return !shows_an_error(); }));
  EXPECT_EQ(quit().status, 0);
}

TEST_F(ScarceGpu, ApplyNamesTheFileAndDoesTheOthers) {
  TT_NEED_CUDA()
  const cuda::DeviceMemory taken = all_but(1536);  // A third of that goes on the program's CUDA context.
  const Finished finished = Process({texeltap_program(), "apply", large_source, "in.png", "--mode", "cuda-copy", "-f",
                                     "gaussian", "-f", "sobel", "-o", "out/"},
                                    folder.path())
                                .wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::ContainsRegex("out of GPU memory.*the whole stack at least [0-9]+ MiB"));
  EXPECT_EQ(folder.names("out"), Words{"in.png"});
}

}  // namespace
}  // namespace tt::test
