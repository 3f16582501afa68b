// None of these can fault a GPU, even if the guard fails: each buffer lies inside a larger one, shared memory has room
// after it, wild accesses are left out, and loops end by themselves.
#include <cstring>

#include "kernels/cuda/module.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/guard_cases.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

class GuardOnGpu : public testing::TestWithParam<GuardCase> {
 protected:
  static constexpr int count = 32;
  static constexpr int canary = 0x5A5A5A5A;
  static constexpr int in_at = 256;
  static constexpr int out_at = 512;

  void SetUp() override{TT_NEED_CUDA()}

  /// Gives the guard's report, and leaves all the memory in `memory`.
  std::string run(std::string_view body, bool is_wild) {
    const int capability = probe_cuda().capability;
    const auto [text, plan] =
        guarded_body(folder_.path(), body, capability, is_wild ? ptx::GuardMode::verdict_only : ptx::GuardMode::usual);
    if (text.find("trap;") != std::string::npos || text.find("__assertfail") != std::string::npos)
      return "it would trap";
    const std::size_t size = memory.size() * sizeof(int);
    const cuda::DeviceMemory device = cuda::allocate_device(size);
    cuda::check(cudaMemcpy(device.get(), memory.data(), size, cudaMemcpyHostToDevice), "upload");
    const auto base = reinterpret_cast<std::uint64_t>(device.get());
    const std::vector<ptx::Grant> grants{{"in", base + in_at * sizeof(int), count * sizeof(int)},
                                         {"out", base + out_at * sizeof(int), count * sizeof(int), true}};
    std::vector arguments{bytes_of(grants[0].base), bytes_of(grants[1].base), bytes_of(count)};
    std::array<void*, 3> pointers{arguments[0].data(), arguments[1].data(), arguments[2].data()};

    const cuda::Module module(rtc::link_ptx(text, capability).code);
    module.write(ptx::GuardPlan::table_symbol, plan.table(arguments, grants, std::chrono::milliseconds(1)), nullptr);
    module.clear(ptx::GuardPlan::verdict_symbol, nullptr);
    module.kernel("k").launch(1, count, 4096, nullptr, pointers);
    ptx::Verdict verdict;
    module.read(ptx::GuardPlan::verdict_symbol, &verdict, sizeof(verdict), nullptr);
    cuda::check(cudaMemcpy(memory.data(), device.get(), size, cudaMemcpyDeviceToHost), "download");
    return verdict.site == 0 ? "" : plan.describe(verdict, arguments, grants);
  }

  std::vector<int> memory = std::vector(1024, canary);

 private:
  template <class Value>
  static std::vector<unsigned char> bytes_of(Value value) {
    std::vector<unsigned char> bytes(sizeof(value));
    std::memcpy(bytes.data(), &value, sizeof(value));
    return bytes;
  }

  const KernelFolder folder_;
};

TEST_P(GuardOnGpu, ReportsItAtItsLineWithTheCanariesWhole) {
  EXPECT_THAT(run(GetParam().body, GetParam().is_wild),
              testing::AllOf(testing::HasSubstr("k.cu:5: thread (5, 0, 0) of block (0, 0, 0)"),
                             testing::HasSubstr(GetParam().report)));
  memory.erase(memory.begin() + out_at, memory.begin() + out_at + count);
  EXPECT_THAT(memory, testing::Each(canary));
}

std::string case_name(const testing::TestParamInfo<GuardCase>& info) { return info.param.name; }
INSTANTIATE_TEST_SUITE_P(Accesses, GuardOnGpu, testing::ValuesIn(guard_cases), case_name);
INSTANTIATE_TEST_SUITE_P(Stops, GuardOnGpu, testing::ValuesIn(stop_cases), case_name);

TEST_F(GuardOnGpu, ABadReadGivesZeroAndTheOtherThreadsGoOn) {
  EXPECT_NE(run("out[i] = in[i + odd * n] + 1;", false), "");
  for (int i = 0; i < count; ++i) EXPECT_EQ(memory[out_at + i], i == 5 ? 1 : canary + 1);
}

TEST_F(GuardOnGpu, ARightKernelIsLeftAlone) {
  EXPECT_EQ(run("__shared__ int tile[32]; volatile int own[4]; own[i % 4] = i; tile[i] = own[i % 4]; __syncthreads();"
                "out[i] = tile[31 - i] + table[i] + (in[i] & 1);",
                false),
            "");
  for (int i = 0; i < count; ++i) EXPECT_EQ(memory[out_at + i], 31 - i);
}

}  // namespace
}  // namespace tt::test
