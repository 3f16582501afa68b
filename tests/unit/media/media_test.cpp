// Sources: patterns, folders and numbered names.
#include <algorithm>

#include "media/sources/source.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre;

Words labels_of(const SourceName& name) {
  Words labels;
  const SourceSpec spec = SourceSpec::parse(name);
  for (const SourceSpec& source : spec.is_time_varying() ? spec.pictures() : list_sources(name))
    labels.push_back(source.label());
  return labels;
}

TEST(Patterns, AreWhatTheirNamesSay) {
  const auto load = [](const std::string& name) {
    return to_mat(SourceSpec::parse("pattern:" + name + ":256x128").load().frame);
  };
  EXPECT_EQ(cv::sum(load("impulse"))[0], 1);
  EXPECT_EQ(cv::mean(load("chequer"))[0], 0.5);
  EXPECT_NEAR(load("ramp").at<cv::Vec3d>(0, 51)[1], 0.2, 1e-9);
  EXPECT_NEAR(load("zone-plate").at<cv::Vec3d>(64, 128 + 16)[0], 0, 1e-9);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(load("noise"), mean, deviation);
  EXPECT_NEAR(deviation[2], 1 / std::sqrt(12), 0.005);
  EXPECT_REFUSED(load("checker"), UsageError, "did you mean 'chequer'");
}

TEST(Sources, SortNaturally) {
  const Words sorted{"2", "10", "A1", "a1", "a02", "a2", "a2b", "a10", "a99999999999999999999999", "B", "é"};
  for (std::size_t a = 0; a < sorted.size(); ++a) {
    for (std::size_t b = 0; b < sorted.size(); ++b)
      EXPECT_EQ(naturally_less(sorted[a], sorted[b]), a < b) << sorted[a] << " " << sorted[b];
  }
}

TEST(Sources, AFolderGivesItsPicturesByNameOrByContent) {
  const TemporaryFolder folder;
  const std::string png = encode_image(random_frame({2, 2}), FileType::png).bytes;
  for (const char* name : {"10.PNG", "9, 50% 写真.jpg", "unnamed", "._9.jpg"}) write_file(folder / name, png);
  for (const char* name : {"notes.txt", "damaged.tif"}) write_file(folder / name, "text");
  std::filesystem::create_directory(folder / "inner.png");
  EXPECT_THAT(labels_of(folder.path().string()), ElementsAre("9, 50% 写真.jpg", "10.PNG", "damaged.tif", "unnamed"));
  EXPECT_EQ(list_sources(folder.path().string())[0].load().format, "PNG");
  EXPECT_THAT(labels_of({folder.path().string(), {{"raw", "2x2:gray8"}}}), testing::Contains("notes.txt"));
  EXPECT_REFUSED(labels_of((folder / "inner.png").string()), Error, "holds no pictures");
}

TEST(Sources, APatternGivesItsNumberedFilesUnlessItIsAFile) {
  const TemporaryFolder folder;
  for (const char* name : {"f0010.png", "f0002.png", "f12345.png", "f3.png", "f0004.jpg"})
    write_file(folder / name, "");
  const std::string pattern = (folder / "f%04d.png").string();
  EXPECT_THAT(labels_of(pattern), ElementsAre("f0002.png", "f0010.png", "f12345.png"));
  EXPECT_REFUSED(labels_of((folder / "g%d.png").string()), Error, "no file matches");
  write_file(pattern, "");
  EXPECT_THAT(labels_of(pattern), ElementsAre("f%04d.png"));
}

}  // namespace
}  // namespace tt::test
