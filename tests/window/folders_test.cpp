// The window's list of pictures, and the files behind it.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/profiles.hpp"
#include "tests/window/viewer.hpp"

namespace tt::test {
namespace {

namespace fs = std::filesystem;

class Folders : public Viewer {
 protected:
  bool comes_to_show(const Frame& frame) {
    return eventually([&] { return max_difference(result(), frame) == 0; });
  }

  const Frame other = random_frame(picture.desc, 2);
};

TEST_F(Folders, NextAndPreviousKeepTheStackAndTheView) {
  fs::create_directory(folder / "shots");
  const Frame third = random_frame(picture.desc, 3);
  save("shots/1.png", picture);
  save("shots/2.tif", other);
  save("shots/10.npy", third);
  open({"shots", "-f", "invert"});
  press("1");
  for (const auto& [key, frame] : {std::pair{"Right", other}, {"Right", third}, {"Right", picture}, {"Left", third}}) {
    press(key);
    EXPECT_EQ(max_difference(middle_of_view(picture.desc), run_on_cpu({"invert"}, frame)), 0);
  }
}

TEST_F(Folders, AChangedFileIsReloadedAndAHalfWrittenOneKeepsTheLastPicture) {
  open({"in.png"});
  const Frame quiet = view();
  const Area area = picture_area();
  const std::string bytes = encode_image(other, FileType::png).bytes;
  std::ofstream file(folder / "in.png", std::ios::binary);
  file << bytes.substr(0, 9999) << std::flush;
  const ImageDesc top = picture.desc.with_size(area.size.width, 60);
  EXPECT_TRUE(eventually([&] {
    return max_difference(part(window(), area.x, area.y, top), part(quiet, 0, 0, top)) > 0;
  })) << "no notice";
  EXPECT_EQ(max_difference(result(), picture), 0);
  file << bytes.substr(9999) << std::flush;
  EXPECT_TRUE(comes_to_show(other));
  save("in.png", picture);  // By renaming.
  EXPECT_TRUE(comes_to_show(picture));
}

TEST_F(Folders, PageDownShowsTheNextPart) {
  write_file(folder / "a.npy", npy_file("|u1", "(2, 1, 1, 1)", "\x33\xFF"));
  open({"a.npy"});
  EXPECT_EQ(result().view().data[0], 0x33);
  press("Next");
  EXPECT_EQ(result().view().data[0], 0xFF);
}

TEST_F(Folders, RecentFilesOutliveTheWindow) {
  write_file(folder / "a.bin", "\xFF");
  open({"a.bin", "--raw", "1x1:gray8"});
  const Frame dump = result();
  quit();
  EXPECT_EQ(nlohmann::json::parse(read_file(tools / "texeltap/settings.json"))["recent"],
            nlohmann::json::array({{{"raw", "1x1:gray8"}, {"source", (folder / "a.bin").string()}}}));
  open({"sample:"});
  for (const Spot spot : {Spot{22, 12}, {60, 86}, {340, 90}}) click(spot);
  EXPECT_TRUE(comes_to_show(dump));
}

TEST_F(Folders, AProfileIsUsedForDisplayAndKeptOnSaving) {
  const std::string profile = adobe_rgb_profile();
  const auto filled = [&](Rgba c) { return make_frame(picture.desc, [&](int, int) { return c; }); };
  save_image(folder / "wide.jpg", tagged(filled(Rgba{144, 192, 96, 255} * (1 / 255.0F)), colour_of_profile(profile)));
  open({"wide.jpg"});
  const Frame stored = load_image(folder / "wide.jpg");
  const auto linear = [](float v) { return std::pow(v, 563.0F / 256); };
  const Rgba c = pixel_at(stored, 0, 0);
  const Rgba in_srgb{linear_to_srgb(1.39836F * linear(c.r) - 0.39836F * linear(c.g)), linear_to_srgb(linear(c.g)),
                     linear_to_srgb(1.04293F * linear(c.b) - 0.04293F * linear(c.g)), 1};
  EXPECT_LE(max_difference(middle_of_view(picture.desc), filled(in_srgb)), one_level);
  const Picture saved = load_picture(shoot());
  EXPECT_EQ(max_difference(saved.frame, stored), 0);
  EXPECT_EQ(profile_of(saved.frame), profile);
}

TEST_F(Folders, APictureTooWideForOpenGlIsStillFilteredAndSavedWhole) {
  const Frame wide =
      make_frame({32768, 400, {Sample::u8, 1}}, [](int x, int) { return splat(x < 16384 ? 0.0F : 1.0F); });
  save("wide.png", wide);
  open({"wide.png", "-f", "invert"});
  EXPECT_EQ(max_difference(result(), run_on_cpu({"invert"}, wide)), 0);
  const Frame row = middle_of_view({200, 1, {Sample::u8, 1}});
  EXPECT_EQ(pixel_at(row, 0, 0).r - pixel_at(row, 199, 0).r, 1);
}

}  // namespace
}  // namespace tt::test
