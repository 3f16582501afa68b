// The guard without a GPU: what it refuses, what it leaves in the PTX, and what it tells a kernel.
#include <cstring>

#include "tests/support/expect.hpp"
#include "tests/support/guard_cases.hpp"
#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

using testing::HasSubstr;

TEST(Guard, GivesEachBadAccessASiteAtItsLineAndAssembles) {
  const KernelFolder folder;
  for (const GuardCase& which : guard_cases) {
    SCOPED_TRACE(which.name);
    const ptx::Guarded guarded = guarded_body(folder.path(), which.body, 90);
    EXPECT_THAT(guarded.plan.sites,
                testing::Contains(testing::Field(&ptx::GuardPlan::Site::place, testing::EndsWith("k.cu:5"))));
    const rtc::Compiled linked = rtc::link_ptx(guarded.text, 90);
    EXPECT_FALSE(linked.code.empty()) << linked.log;
  }
}

TEST(Guard, LeavesNoTrapAndNoLoopWithoutAClock) {
  const KernelFolder folder;
  for (const GuardCase& which : stop_cases) {
    SCOPED_TRACE(which.name);
    const std::string text = guarded_body(folder.path(), which.body, 75).text;
    EXPECT_THAT(text, testing::Not(testing::AnyOf(testing::ContainsRegex("\\btrap\\b"), HasSubstr("__assertfail"))));
    EXPECT_EQ(text.find("%globaltimer") != std::string::npos, which.name == std::string_view("LongLoop"));
    EXPECT_FALSE(rtc::link_ptx(text, 75).code.empty());
  }
}

TEST(Guard, RefusesByNameWhatItCannotCover) {
  const KernelFolder folder;
  const char* const functions =
      "__noinline__ int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); } "
      "__noinline__ int twice(int n) { return 2 * n; } __device__ int (*chosen[])(int) = {depth, twice};";
  for (const auto& [body, cause] : {std::pair{"*(void**)out = malloc(n);", "malloc"},
                                    {"out[i] = depth(n);", "recursion"},
                                    {"out[i] = chosen[odd](n);", "pointer"},
                                    {"printf((const char*)in);", "not a string literal"},
                                    {R"(asm volatile("discard.global.L2 [%0], 128;" :: "l"(out));)", "discard"}}) {
    SCOPED_TRACE(body);
    EXPECT_THAT(
        [&] { guarded_body(folder.path(), body, 90, ptx::GuardMode::usual, functions); },
        testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr("k.cu:"), HasSubstr(cause), HasSubstr("guard=off"))));
  }
}

TEST(Guard, ItsTableLetsAnAccessEndAtTheLastByteAndWriteOnlyWhatIsWritable) {
  ptx::GuardPlan plan;
  plan.slots = {{ptx::Use::read, 16, -1, 0},
                {ptx::Use::write, 4, -1, 0},
                {ptx::Use::read, 16, -1, 1},
                {ptx::Use::read, 1, -1, 2}};
  const std::vector<ptx::Grant> grants{{"in", 4096, 100}, {"tiny", 8192, 8, true}};
  const std::vector<unsigned char> table = plan.table({}, grants, {});
  std::array<ptx::TableRow, 4> rows;
  std::memcpy(rows.data(), &table.at(sizeof(ptx::TableHead)), sizeof(rows));
  EXPECT_EQ(std::pair(rows[0].base, rows[0].limit), std::pair(4096UL, 85UL));
  for (std::size_t i = 1; i < rows.size(); ++i) EXPECT_EQ(rows.at(i).limit, 0) << i;
}

}  // namespace
}  // namespace tt::test
