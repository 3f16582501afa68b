// Huge pictures, false headers and scarce memory, in the real program.
#include <zlib.h>

#include <fstream>

#include "core/error.hpp"
#include "tests/cli/cli.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;
using testing::ContainsRegex;
using testing::HasSubstr;

class Limits : public Cli {
 protected:
  /// Each thread takes address space too, so there are two.
  Finished apply_within(long long address_space, Words words) const {
    words.insert(words.begin(),
                 {"prlimit", fmt::format("--as={}", address_space), texeltap_program(), "apply", "--mode", "cpu"});
    return Process(words, folder.path(), {"OMP_NUM_THREADS=2"}).wait();
  }
};

template <class T>
std::string little(T first, T second) {
  return bytes_of(std::vector{first, second});
}

/// A small file of each format whose header says that it is `side` by `side`.
std::map<std::string, std::string> files_that_claim(std::uint32_t side) {
  const auto written = [](FileType type) { return encode_image(random_frame({17, 17, {Sample::u8, 3}}), type).bytes; };
  const auto narrow = static_cast<std::uint16_t>(side);
  const std::string data(99, '\1');

  std::string png = written(FileType::png).replace(16, 8, little(__builtin_bswap32(side), __builtin_bswap32(side)));
  png.replace(29, 4, bytes_of(std::vector{__builtin_bswap32(crc32(0, reinterpret_cast<Bytef*>(&png[12]), 17))}));
  std::string jpeg = written(FileType::jpeg);
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, little(__builtin_bswap16(narrow), __builtin_bswap16(narrow)));
  std::string tiff = written(FileType::tiff);
  for (const char tag : {'\0', '\1'}) tiff.replace(tiff.rfind(tag + "\1\3\0\1\0\0\0"s) + 8, 4, little(narrow, {}));
  std::string exr = written(FileType::exr);
  exr.replace(exr.find("dataWindow") + 29, 8, little(side - 1, side - 1));
  return {{"png", png},
          {"jpg", jpeg},
          {"tif", tiff},
          {"exr", exr},
          {"bmp", "BM\0\0\0\0\0\0\0\0\66\0\0\0\50\0\0\0"s + little(side, side) + "\1\0\30"s + std::string(99, 0)},
          {"tga", "\0\0\12\0\0\0\0\0\0\0\0\0"s + little(narrow, narrow) + "\30\0"s + data},
          {"hdr", fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {0} +X {0}\n", side) + data},
          {"ppm", fmt::format("P3 {0} {0} 65535\n1 2 3", side)},
          {"pfm", fmt::format("PF {0} {0} -1\n", side) + data},
          {"flo", "PIEH" + little(side, side) + data},
          {"npy", npy_file("<f8", fmt::format("({0}, {0}, 4)", side), data)}};
}

TEST_F(Limits, AFalseHeaderIsRefusedBeforeAnythingIsAllocated) {
  // A child's peak starts from what this process holds.
  const long least = apply_within(3'000'000'000, {"missing.png", "-o", "out.npy"}).peak_kibibytes;
  for (const auto& [side, cause] : {std::pair{16000, "cut short"}, {60000, "over the limit"}}) {
    for (const auto& [extension, bytes] : files_that_claim(side)) {
      write_file(folder / ("a." + extension), bytes);
      const Finished finished = apply_within(3'000'000'000, {"a." + extension, "-o", "out.npy"});
      EXPECT_EQ(finished.status, 1);
      EXPECT_THAT(finished.err, ContainsRegex(fmt::format("cannot read a.{}: .*{}", extension, cause)));
      EXPECT_LT(finished.peak_kibibytes, least + 50'000) << extension;
    }
  }
}

TEST_F(Limits, TheLimitBindsAResultToo) {
  const Finished finished = run({"apply", "in.png", "-f", "resize:width=32768,height=8193", "-o", "out.png"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, ContainsRegex("32768x8193 .*over the limit"));
}

TEST_F(Limits, TheLargestPictureOpens) {
  std::ofstream(folder / "large.bin").seekp((1 << 28) - 1).put('\xFF');
  const Frame corner = applied({"large.bin", "--raw", "32768x8192:gray8", "-f", "crop:x=32767,y=8191"}, "out.png");
  EXPECT_EQ(corner.desc.pixels(), 1);
  EXPECT_EQ(pixel_at(corner, 0, 0).r, 1);
}

TEST_F(Limits, RunningOutOfMemorySaysHowMuchWasNeeded) {
  const Finished finished = apply_within(
      3'000'000'000, {"in.png", "-f", "resize:width=16000,height=16000", "--depth", "f32", "-o", "out.npy"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("out of memory: a 16000x16000 rgb32f image needs 3907 MiB"));
}

}  // namespace
}  // namespace tt::test
