// Users' kernel files, built by the system's compiler.
#include <opencv2/imgproc.hpp>

#include "core/pixels/format_table.hpp"
#include "engine/graph/preset.hpp"
#include "kernels/user/program.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/kernel_folder.hpp"
#include "tests/support/variable.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

class UserKernel : public testing::Test {
 protected:
  Frame run(const Stage& stage, const Frame& source, const std::vector<NamedFrame>& others = {}) {
    return processor.process({{stage}}, inputs_of(source, others));
  }

  static std::string pointwise(std::string_view members, std::string_view describe, std::string_view result = "c") {
    return fmt::format(
        "struct F {{\n{}\nstatic constexpr void describe(auto& param) {{ {} }}\nTT_HD Rgba operator()(Rgba c) const {{ "
        "return {}; }}\n}};",
        members, describe, result);
  }

  const KernelFolder folder;
  Processor processor{make_cpu_backend()};
  const Frame picture = random_frame({67, 41, {Sample::u8, 3}});
};

TEST_F(UserKernel, TheStarterAndTheConvolutionMatchOpenCv) {
  const Stage starter = folder.example("starter", "amount=2,distance=1,border=mirror");
  const Stage convolve = folder.example("convolve", "weights=0 1 3");
  const cv::Mat sharpen = (cv::Mat_<double>(3, 3) << 0, -0.5, 0, -0.5, 3, -0.5, 0, -0.5, 0);
  const cv::Mat flipped = (cv::Mat_<double>(1, 3) << 0.75, 0.25, 0);
  for (const ImageDesc& desc : every_kind(33, 17)) {
    const Frame frame = random_frame(desc);
    const auto filtered = [](const cv::Mat& image, const cv::Mat& kernel, int border) {
      cv::Mat result;
      cv::filter2D(image, result, -1, kernel, {-1, -1}, 0, border);
      return result;
    };
    if (desc.alpha == Alpha::premultiplied) continue;
    if (desc.alpha == Alpha::none)
      expect_near(run(starter, frame), filtered(to_mat(frame), sharpen, cv::BORDER_REFLECT_101));
    expect_near(
        run(convolve, frame),
        weighted_by_alpha(frame, [&](const cv::Mat& image) { return filtered(image, flipped, cv::BORDER_REPLICATE); }),
        1e-4);
  }
}

TEST_F(UserKernel, ABuiltInFiltersHeaderWorksAsAFile) {
  const Stage stage =
      folder.stage(read_file(Path(TEXELTAP_SOURCE_DIR) / "kernels/filters/colour/vignette.hpp"), "amount=0.9");
  const Frame transparent = random_frame({67, 41, {Sample::f32, 4}, Alpha::straight});
  EXPECT_LE(max_difference(run(stage, transparent), run_on_cpu({"vignette:amount=0.9"}, transparent)), 1e-6);
}

TEST_F(UserKernel, EveryKindOfParameterReachesItsMember) {
  const std::string text = pointwise(
      "bool on = true; enum class Way : short { a, b, c } way = Way::b; char gap = 7; int count = -3; Matrix<4> m{1, "
      "2, {5, 6}}; float gain = 0.1F;",
      R"(param(&F::gain, {.key = "gain"}); param(&F::on, {.key = "on"}); param(&F::way, {.key = "way", .choices = "a|b|c"});
         param(&F::m, {.key = "m"}); param(&F::count, {.key = "count", .range = {-9, 9}});)",
      "{gain, on + 10.0F * int(way), float(count * gap), m.values[m.rows * m.columns - 1]}");
  const Frame data = random_frame({1, 1, {Sample::f32, 4}});
  EXPECT_THAT(pixel_at(run(folder.stage(text), data), 0, 0), testing::FieldsAre(0.1F, 11, -21, 6));
  EXPECT_THAT(pixel_at(run(folder.stage(text, "gain=-4e6,on=0,way=c,count=2,m=1 2; 3 4"), data), 0, 0),
              testing::FieldsAre(-4e6F, 20, 14, 4));
}

TEST_F(UserKernel, TakesAnyNumberOfImagesAndDeclaresItsResult) {
  std::string members;
  std::string describe;
  std::string sum = "splat(0)";
  std::string settings = "i11=w";
  for (int i = 0; i < 12; ++i) {
    members += fmt::format("Input i{};", i);
    describe += fmt::format("param(&F::i{0}, {{.key = \"i{0}\"}});", i);
    sum += fmt::format(" + image[i{}](2 * x, 2 * y)", i);
    if (i < 11) settings += fmt::format(",i{}=source", i);
  }
  const Stage stage = folder.stage(fmt::format(R"(struct F {{ {} static constexpr void describe(auto& param) {{ {} }}
      static constexpr ResultSpec result{{.size_of = "i11", .scale = 0.5, .channels = 1, .sample = Sample::f32}};
      TT_HD Rgba operator()(const auto& image, int x, int y) const {{ return splat(({}).g); }} }};)",
                                               members, describe, sum),
                                   settings);
  const Frame weights = random_frame({20, 10, {Sample::f32, 1}});
  const Frame expected = make_frame({10, 5, {Sample::f32, 1}}, [&](int x, int y) {
    return splat(11 * pixel_at(picture, 2 * x, 2 * y).g + pixel_at(weights, 2 * x, 2 * y).g);
  });
  const Frame result = run(stage, picture, {{"w", weights}});
  EXPECT_EQ(result.desc, expected.desc);
  EXPECT_LE(max_difference(result, expected), 1e-5);
}

TEST_F(UserKernel, SeesTheTimeAndBothPasts) {
  const Stage stage = folder.stage(R"(struct F {
      Time time; Input last; Input own;
      static constexpr void describe(auto& param) { param(&F::time); param(&F::last, Past::input); param(&F::own, Past::output); }
      TT_HD Rgba operator()(Rgba c, const auto& at) const {
        return {time.seconds, float(time.frame), last.given() ? at(last).r : -1, own.given() ? at(own).a + c.r : c.r};
      } };)");
  const auto at = [&](FrameSerial serial, float value) {
    processor.move_to(serial, {value / 2, static_cast<int>(serial)});
    return pixel_at(run(stage, make_frame({2, 2, {Sample::f32, 4}}, [&](int, int) { return splat(value); })), 1, 1);
  };
  EXPECT_THAT(at(1, 3), testing::FieldsAre(1.5, 1, -1, 3));
  EXPECT_THAT(at(2, 5), testing::FieldsAre(2.5, 2, 3, 8));
  EXPECT_THAT(at(2, 5), testing::FieldsAre(2.5, 2, 3, 8));
  EXPECT_THAT(at(3, 7), testing::FieldsAre(3.5, 3, 5, 15));
  EXPECT_THAT(at(9, 1), testing::FieldsAre(0.5, 9, -1, 1));
}

TEST_F(UserKernel, ANewBuildIsNotMistakenForTheOldInTheCache) {
  for (const float value : {0.2F, 0.6F}) {
    const Stack stack{
        {folder.stage(pointwise("", "", fmt::format("splat({})", value))), parse_stack({"invert"}).stages[0]}};
    EXPECT_NEAR(pixel_at(processor.process(stack, inputs_of(picture), {.edited_stage = 1}), 0, 0).r, 1 - value,
                one_level);
  }
}

TEST_F(UserKernel, ChangedValuesSurviveAReloadByName) {
  const auto version = [&](const char* members, const char* describe) {
    return folder.stage(pointwise(members, describe)).filter;
  };
  const char* const both = R"(param(&F::a, {.key = "a"}); param(&F::b, {.key = "b"});)";
  Stage stage = folder.stage(pointwise("float a = 1, b = 2;", both), "a=5");
  stage.rebind(version("float b = 3;", R"(param(&F::b, {.key = "b"});)"));
  EXPECT_EQ(to_text(stage), stage.filter->file);
  EXPECT_EQ(stage.values[0], Value(3.0));
  stage.rebind(version("float b = 3; int a = 0;", both));
  EXPECT_EQ(to_text(stage), stage.filter->file + ":a=5");
  EXPECT_EQ(stage.values[1], Value(3.0));
}

TEST_F(UserKernel, APresetKeepsItsValuesWithoutReadingTheFile) {
  const std::string json = to_json(Preset{{{folder.example("warm", "amount=0.5")}}}, folder.path());
  EXPECT_THAT(json, testing::HasSubstr(R"("filter": "mine.cu")"));
  std::filesystem::remove(folder / "mine.cu");
  const Preset loaded = preset_from_json(json, folder.path());
  EXPECT_EQ(loaded.stack.stages[0].spare.at("amount"), Value(0.5));
  EXPECT_EQ(preset_from_json(to_json(loaded, "/"), "/"), loaded);
  EXPECT_REFUSED(processor.process(loaded.stack, inputs_of(picture)), Error, "has not been compiled");
}

TEST_F(UserKernel, ErrorsNameTheFileAndTheLine) {
  EXPECT_REFUSED(folder.stage(pointwise("", "", "colour")), Error, "mine.cu:4:");
  write_file(folder / "part.h", "\n\nint x = ;");
  EXPECT_REFUSED(folder.stage("#include \"part.h\"\n" + pointwise("", "")), Error, "part.h:3:");
  EXPECT_REFUSED(folder.stage("struct F {\n Rgba operator()(Rgba c) const { c.r = 1; } };"), Error, "mine.cu:2:");
  EXPECT_REFUSED(folder.stage("int x;"), Error, "holds no struct");
  EXPECT_REFUSED(folder.stage("struct F { Rgba operator()(int) const; };"), Error, "::F, needs a const operator()");
  EXPECT_REFUSED(folder.stage(pointwise("long a = 1;", R"(param(&F::a, {.key = "a"});)")), Error,
                 "a parameter is a float");
  EXPECT_REFUSED(folder.stage(pointwise("float a = 9;", R"(param(&F::a, {.key = "a", .range = {0, 1}});)")), Error,
                 "mine.cu:1: error: a must be from 0 to 1");
  EXPECT_REFUSED(folder.stage(pointwise("float a = 0;", R"(param(&F::a, {.key = "name"});)")), Error,
                 "'name' cannot be a key");
  EXPECT_REFUSED(folder.stage(std::string("\xFF\xFEs\0t\0", 6)), Error, "UTF-8");
}

TEST_F(UserKernel, IsReadAsEditorsSaveIt) {
  const std::string text =
      "\xEF\xBB\xBF// struct Not {}; __global__\r\n#define TWO \\\r\n  2\r\nnamespace a::b {\r\nstruct Helper { int x "
      "= 1'000; };\r\n"
      "/* } */ struct Real final {\r\n  struct Inner { char c = '}'; };\r\n  __device__ Rgba operator()(Rgba c) const "
      "{ return c * (1.0F / TWO); }\r\n};\r\n"
      "template <class T> struct Later {};\r\n#if 0 // Old\r\n#ifdef X\r\n#endif\r\nstruct Old {};\r\n#endif\r\n}  // "
      "no newline";
  EXPECT_EQ(max_difference(run(folder.stage(text), picture), run_on_cpu({"exposure:stops=-1"}, picture)), 0);
}

TEST_F(UserKernel, TheCacheGoesByContentIncludesToo) {
  const auto value = [&] {
    return pixel_at(run(folder.stage("#include \"a.h\"\n" + pointwise("", "", "splat(V)")), picture), 0, 0).r;
  };
  std::filesystem::create_directory(folder / "deep");
  write_file(folder / "a.h", "#include \"deep/b.h\"");
  for (const char* const text : {"#define V 0", "#define V 1"}) {
    write_file(folder / "deep/b.h", text);
    EXPECT_EQ(value(), text[10] - '0');
  }
  ASSERT_EQ(folder.names("texeltap/kernels").size(), 2);

  std::optional<ScopedVariable> no_compiler(std::in_place, "PATH", "/nowhere");
  EXPECT_EQ(value(), 1);
  for (const std::string& name : folder.names("texeltap/kernels"))
    std::filesystem::resize_file(folder / "texeltap/kernels" / name, 999);
  EXPECT_REFUSED(value(), Error, "needs a C++ compiler");
  no_compiler.reset();
  EXPECT_EQ(value(), 1);
}

TEST_F(UserKernel, CheckedModeReportsAReadOutsideUnlessThereIsABorder) {
  const auto out_of_bounds = [&](const char* members, const char* settings) {
    const Stage stage = folder.stage(fmt::format("struct F {{ {} TT_HD Rgba operator()(const auto& image, int x, int "
                                                 "y) const {{ return image(x + (y == 7), y); }} }};",
                                                 members),
                                     settings);
    run(stage, picture);
    return required(stage.filter->program->report(0)).finding;
  };
  EXPECT_EQ(out_of_bounds("", "checked=on"), "it reads (67, 7) of its input, which is 67x41");
  EXPECT_EQ(out_of_bounds("", ""), "");
  EXPECT_EQ(out_of_bounds("Border border = Border::wrap;", "checked=on"), "");
}

TEST(PitchedView, TestsBoundsWithoutCheckedMode) {
  using Pixel = user::Gray8;
  std::vector<unsigned char> memory(25, 7);  // 3x3 pixels, with a margin of one.
  Pitched<Pixel> view;
  view.reader.view = {{3, 3, {Sample::u8, 1}}, &memory[6], 5};
  view.width = view.height = 3;
  for (const auto& [x, y] : {std::pair{-1, 0}, {3, 0}, {0, -1}, {2, 3}}) {
    EXPECT_EQ(view.read(x, y), Pixel{});
    view.store(x, y, {1});
  }
  for (const int y : {-1, 3}) view.row(y)[2] = {1};
  EXPECT_THAT(memory, testing::Each(7));
  static_assert(Pitched<Pixel>::widest_row >= max_side);
  view.store(2, 2, {1});
  view.row(1)[0] = {2};
  EXPECT_EQ(memory[18], 1);
  EXPECT_EQ(memory[11], 2);
}

}  // namespace
}  // namespace tt::test
