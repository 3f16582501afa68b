#include "core/platform/code_cache.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "tests/support/kernel_folder.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;

class CodeCache : public testing::Test {
 protected:
  Path file_of(std::string_view key) const { return folder / "texeltap/kernels" / hash_of(key); }

  const KernelFolder folder;
};

TEST_F(CodeCache, ADamagedOrMisplacedEntryIsAMiss) {
  const CachedCode entry("key");
  EXPECT_EQ(entry.read(), std::nullopt);
  entry.write("machine code");
  EXPECT_EQ(entry.read(), "machine code");

  const std::string whole = read_file(file_of("key"));
  fs::copy_file(file_of("key"), file_of("another key"));
  EXPECT_EQ(CachedCode("another key").read(), std::nullopt);
  for (const std::string& damaged :
       {std::string(), whole.substr(0, 9), whole.substr(0, whole.size() - 1), whole + '!'}) {
    write_file(file_of("key"), damaged);
    EXPECT_EQ(entry.read(), std::nullopt);
  }
  entry.write("machine code");
  EXPECT_EQ(entry.read(), "machine code");
}

TEST_F(CodeCache, AFolderThatCannotBeMadeOnlyCostsTime) {
  write_file(folder / "texeltap", "a file is in the way, which stops root too");
  const CachedCode entry("key");
  entry.write("machine code");
  EXPECT_EQ(entry.read(), std::nullopt);
}

TEST_F(CodeCache, DropsWhatWasUsedLongestAgo) {
  for (int age = 3; const char* key : {"used", "old", "young"}) {
    CachedCode(key).write("code");
    if (age < 3) fs::resize_file(file_of(key), CachedCode::most_bytes * 2 / 3);
    fs::last_write_time(file_of(key), fs::file_time_type::clock::now() - std::chrono::hours(age--));
  }
  EXPECT_EQ(CachedCode("used").read(), "code");
  CachedCode("new").write("code");
  EXPECT_THAT(folder.names("texeltap/kernels"),
              testing::UnorderedElementsAre(hash_of("used"), hash_of("young"), hash_of("new")));
}

TEST_F(CodeCache, AReaderNeverSeesHalfOfAnothersEntry) {
  const std::string code(1 << 18, 'c');
  CachedCode("key").write(code);
  std::atomic<int> misses = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 20; ++i) {
        CachedCode("key").write(code);
        misses += CachedCode("key").read() == code ? 0 : 1;
      }
    });
  }
  threads.clear();
  EXPECT_EQ(misses, 0);
  EXPECT_EQ(folder.names("texeltap/kernels").size(), 1);
}

}  // namespace
}  // namespace tt::test
