#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

using Saves = SessionTest;
TT_IN_BOTH_MODES(Saves);

TEST_P(Saves, ATemporalResultIsSavedWithItsPastWhenItHasToRunAgain) {
  open({"show:a"}, {"temporal-average:frames=2"});
  for (const int level : {100, 201}) {
    // Four channels of no stated meaning, of which the last is opaque alpha.
    std::vector<unsigned char> pixels(8 * 8 * 4, level);
    for (std::size_t place = 3; place < pixels.size(); place += 4) pixels[place] = 255;
    send("a", Tensor::of(Number::u8, {8, 8, 4}, pixels));
    settle();
  }
  const Rgba floats = pixel_at(load_image(save(PathUse::Kind::save_result, "a.exr")), 1, 1);
  const Rgba bytes = pixel_at(load_image(save(PathUse::Kind::save_result, "a.png")), 1, 1);
  EXPECT_NEAR(255 * floats.r, 150.5, 0.1);
  EXPECT_NEAR(255 * bytes.r, 150.5, 0.51);
  EXPECT_EQ(std::pair(floats.a, bytes.a), std::pair(1.0F, 1.0F));
}

TEST_P(Saves, AShotOfTheWorkspaceHasEveryPixelOfEveryPane) {
  const Frame large = random_frame({1000, 700, {Sample::u8, 3}});
  open({file("a.png", large), file("b.png", random_frame({30, 20}))});
  execute(edit::Tile{});
  execute(edit::SetView{id_of(0), View{}.placed(9, {0.1, 0.1})});
  const Path before = std::filesystem::current_path();
  std::filesystem::create_directory(folder / "shots");
  std::filesystem::current_path(folder / "shots");
  session().execute(request::Screenshot{Shot::workspace});
  settle([&] { return host().news.find(".png") != std::string::npos; });
  std::filesystem::current_path(before);

  const Frame shot = load_image(folder / "shots" / folder.names("shots").at(0));
  EXPECT_GT(shot.desc.pixels(), 2 * large.desc.pixels());
  EXPECT_EQ(max_difference(make_frame(large.desc, [&](int x, int y) { return pixel_at(shot, x, y); }), large), 0);
}

#if TEXELTAP_CUDA
TEST_P(Saves, AnExportIsForTheSourcesLayout) {
  open({file("a.png", random_frame({40, 30, {Sample::u16, 1}}))}, {"exposure:stops=2"});
  EXPECT_THAT(
      read_file(save(PathUse::Kind::export_stack, "my look.cu")),
      testing::AllOf(testing::HasSubstr("namespace my_look_stack"), testing::HasSubstr("float exposure_stops = 2;"),
                     testing::HasSubstr("Image source{};  // 1 x u16")));
}
#endif

}  // namespace
}  // namespace tt::test
