// The processing library, through its public interface, against the CPU back end on files' own reading of the bytes.
#include "engine/runtime/frame_runner.hpp"
#include "tests/gpu/memory.hpp"
#include "tests/gpu/tensor.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/kernel_folder.hpp"
#include "texeltap/texeltap.hpp"

namespace tt::test {
namespace {

using texeltap::Buffer;

struct FakeMat {
  unsigned char* data;
  int rows, cols;
  std::size_t step;
  int channel_count, depth_code;
  int channels() const { return channel_count; }
  int depth() const { return depth_code; }
};

class Library : public InEitherMemory {
 protected:
  static Frame as_raw(const std::string& bytes, const std::string& layout) {
    return decode_image(bytes, {{"raw", layout}});
  }

  /// The result as floats, of whatever size it says that it has.
  Frame result_of(const texeltap::Stack& stack, const texeltap::Image& in, const texeltap::Options& options = {}) {
    const auto [width, height, channels, layout] = processor.describe(stack, in, options);
    const std::string floats = layout.substr(0, layout.find_first_of("138")) + "32f";
    const std::size_t size = 4L * width * height * channels;
    unsigned char* const out = put(std::string(size, '\0'));
    processor.run(stack, in, Buffer{out, width, height, 0, floats}, options);
    return as_raw(get(out, size), fmt::format("{}x{}:{}", width, height, floats));
  }

  static Frame expected(const Words& stages, const Frame& source, const std::vector<NamedFrame>& others = {}) {
    return run_on_cpu(stages, source, others, {.depth = Sample::f32});
  }

  texeltap::Processor processor;
};

INSTANTIATE_TEST_SUITE_P(In, Library, testing::Bool(), memory_name);

TEST_P(Library, ReadsEveryLayoutAndWritesNothingBetweenItsRows) {
  const std::string bytes = random_bytes(512 * 100);
  for (const std::string layout :
       {"gray8", "rg16", "rgb8", "bgr16", "rgba8", "bgra8", "rgb8-planar", "nv12", "i420", "yuyv", "p010", "nv12.v"}) {
    for (const std::size_t pitch : {512, 301}) {
      SCOPED_TRACE(fmt::format("{}:{}", layout, pitch));
      const std::string raw = fmt::format("37x21:{}:{}", layout, pitch);
      const Buffer in{put(bytes), 37, 21, pitch, layout};
      const Frame source = as_raw(bytes, raw);
      EXPECT_LE(max_difference(result_of({"median"}, in), expected({"median"}, source)), one_level);
      if (RawLayout::parse(raw).is_yuv()) continue;
      for (const char* stage : {"invert", "box"}) {
        processor.run({stage}, in, in);
        processor.run({}, Buffer{put(bytes), 37, 21, pitch, layout}, in);
        ASSERT_EQ(get(in.data, bytes.size()), bytes);
        processor.run({stage}, in, in);
        EXPECT_LE(max_difference(as_raw(get(in.data, bytes.size()), raw), run_on_cpu({stage}, source)), one_level);
        processor.run({}, Buffer{put(bytes), 37, 21, pitch, layout}, in);
      }
    }
  }
}

TEST_P(Library, TakesMatsAsBgrAndTensorsByTheirStrides) {
  const std::string bytes = random_bytes(4096);
  const FakeMat mat{put(bytes), 9, 11, 40, 3, 0};
  EXPECT_EQ(max_difference(result_of({}, mat), expected({}, as_raw(bytes, "11x9:bgr8:40"))), 0);
  EXPECT_EQ(max_difference(result_of({}, texeltap::Image(mat).as("rgb")), expected({}, as_raw(bytes, "11x9:rgb8:40"))),
            0);

  const std::array<std::int64_t, 3> shape{3, 5, 7};
  const Frame planar = expected({}, as_raw(bytes, "7x5:rgb16-planar:0:6"));
  EXPECT_EQ(max_difference(result_of({}, FakeTensor{put(bytes), 3, {1, 16, 1}, shape.data(), nullptr, 6}), planar), 0);
  for (const std::int64_t row : {-7L, INT64_MAX - 6}) {  // The second is how CuPy writes the first.
    const std::array<std::int64_t, 3> upwards{35, row, 1};
    EXPECT_EQ(max_difference(result_of({}, FakeTensor{put(bytes), 3, {1, 16, 1}, shape.data(), upwards.data(), 6 + 56}),
                             unpacked(planar.flipped_y())),
              0);
  }

  const std::array<std::int64_t, 2> pair{1, 2};
  const auto second = [&](const std::string& values, int code, int bits) {
    return pixel_at(result_of({}, FakeTensor{put(values), 2, {code, bits, 1}, pair.data(), nullptr, 0}), 1, 0).r;
  };
  EXPECT_EQ(second(bytes_of<std::int64_t>({0, -70000}), 0, 64), -70000);
  EXPECT_EQ(second(bytes_of<std::int16_t>({0, -300}), 0, 16), -300);
  EXPECT_EQ(second(bytes_of<std::uint32_t>({0, 1U << 31}), 1, 32), 0x1p31F);
  EXPECT_EQ(second(bytes_of<double>({0, 2.5}), 2, 64), 2.5F);
  EXPECT_EQ(second(bytes_of<std::uint16_t>({0, 0xC020}), 4, 16), -2.5F);
  EXPECT_EQ(second({0, 1}, 6, 8), 1);
  EXPECT_REFUSED(second(bytes, 5, 64), std::invalid_argument, "not plain numbers");
}

TEST_P(Library, TakesNamedInputsAlphaAndNewValues) {
  const std::string bytes = random_bytes(4096);
  Frame source = as_raw(bytes, "16x12:rgba8");
  source.desc.alpha = Alpha::straight;
  texeltap::Stack stack{"median:radius=1", "multiply:with=w", "resize:width=9"};
  const texeltap::Stack before = stack;
  stack.set("median.radius", 3);
  stack.set("resize.method", "nearest");
  const texeltap::Options options{.inputs = {{"w", Buffer{put(bytes), 16, 12, 0, "gray16"}}},
                                  .alpha = texeltap::Alpha::straight};
  const Frame wanted = expected({"median:radius=3", "multiply:with=w", "resize:width=9,method=nearest"}, source,
                                {{"w", as_raw(bytes, "16x12:gray16")}});
  EXPECT_LE(max_difference(result_of(texeltap::Stack::from_json(stack.to_json()), Buffer{put(bytes), 16, 12}, options),
                           wanted),
            1e-4);
  EXPECT_EQ(before.parameters().at(0).number, 1);
  EXPECT_EQ(stack.parameters().at(0).name, "median.radius");
}

TEST_P(Library, StripsGiveTheWholeResultEvenInPlace) {
  const std::string bytes = random_bytes(4 * 64 * 1501);
  const Buffer weights{put(bytes), 64, 1501, 0, "gray8"};
  const Frame source = as_raw(bytes, "64x1501:rgba8");
  for (const Words& stages : {Words{"gaussian:sigma=3,border=mirror"},
                              {"gaussian:sigma=12"},
                              {"close:radius=5", "multiply:with=w", "sobel"},
                              {"nlm:search=2"},
                              {"unsharp", "convolve", "median:radius=2"},
                              {"invert"}}) {
    SCOPED_TRACE(stages[0]);
    const Buffer image{put(bytes), 64, 1501};
    processor.run(texeltap::Stack(stages), image, image,
                  {.inputs = {{"w", weights}}, .scratch_budget = stages[0] == "invert" ? 90'000U : 1'200'000U});
    EXPECT_LE(max_difference(as_raw(get(image.data, bytes.size()), "64x1501:rgba8"),
                             run_on_cpu(stages, source, {{"w", as_raw(bytes, "64x1501:gray8")}})),
              2 * one_level);
  }
  EXPECT_EQ(max_difference(result_of({"dilate"}, Buffer{put(bytes), 64, 1501, 0, "nv12"}, {.scratch_budget = 300'000}),
                           result_of({"dilate"}, Buffer{put(bytes), 64, 1501, 0, "nv12"})),
            0);
}

TEST_P(Library, ThePoolKeepsWithinTheBudgetOrTheStackIsRefused) {
  const ImageDesc desc{64, 3000};
  const auto placed = [&](unsigned seed) {
    Frame frame = RawLayout::parse("64x3000:bgra8").frame(put(random_bytes(desc.byte_size(), seed)));
    frame.on_device = GetParam();
    return frame;
  };
  const std::vector inputs{NamedFrame{"source", placed(1), true}, NamedFrame{"w", placed(2), true}};
  const std::vector<InputDesc> descs{{"source", desc}, {"w", desc}};
  const Frame out = placed(3);
  constexpr long long budget = 800'000;
  FrameRunner runner(GetParam() ? make_cuda_backend() : make_cpu_backend());
  Words refused;
  for (const std::string& stage : filter_examples) {
    const Stack stack = parse_stack({stage});
    if (stage.starts_with("lut") || stack.mentions("y") || make_graph(stack, descs).result.format.channels != 4)
      continue;
    if (stage.starts_with("guided:with=w,radius=17")) continue;  // The halo of one strip is over the budget.
    try {
      runner.run(stack, inputs, out, budget);
      EXPECT_LE(runner.backend().pooled_bytes(), budget) << stage;
    } catch (const UsageError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("cannot run in strips"));
      refused.push_back(stack.stages[0].name);
    }
  }
  EXPECT_THAT(refused, testing::IsSubsetOf({"vignette", "equalize", "clahe", "canny", "flip", "rotate", "warp",
                                            "undistort", "threshold", "normalize", "normalize", "noise",
                                            "frame-difference", "temporal-average"}));
  EXPECT_THAT(refused, testing::IsSupersetOf({"vignette", "equalize", "flip"}));
  EXPECT_REFUSED(runner.run(parse_stack({"box:border=wrap"}), inputs, out, budget), UsageError, "cannot run in strips");
  EXPECT_REFUSED(runner.run(parse_stack({"box:radius=200"}), inputs, out, budget), UsageError, "even in strips");
}

TEST_P(Library, NamesWhatIsWrong) {
  const Buffer in{put(random_bytes(1024)), 8, 8};
  using Wrong = std::invalid_argument;
  EXPECT_REFUSED(texeltap::Stack({"gausian"}), Wrong, "did you mean 'gaussian'");
  EXPECT_REFUSED(texeltap::Stack({"box"}).set("box.radius", 999), Wrong, "256");
  EXPECT_REFUSED(texeltap::Stack({"box"}).set("bax.radius", 1), Wrong, "did you mean 'box'");
  EXPECT_REFUSED(texeltap::Stack::load("missing.json"), std::runtime_error, "missing.json");
  EXPECT_REFUSED(processor.run({"grayscale"}, in, in), Wrong, "the result is 8x8 gray8");
  EXPECT_REFUSED(processor.run({"multiply:with=w"}, in, in), Wrong, "with=w names no input");
  EXPECT_REFUSED(processor.run({}, Buffer{in.data, 8, 8, 8}, in), Wrong, "a pitch counts bytes");
  EXPECT_REFUSED(processor.run({}, Buffer{nullptr, 8, 8}, in), Wrong, "null");
  EXPECT_REFUSED(processor.run({}, Buffer{in.data, -8, 8}, in), Wrong, "holds no pixels");
  EXPECT_REFUSED(processor.run({}, Buffer{in.data, 8, 8, 0, "rgb8"}, (Buffer{in.data, 8, 8, 0, "nv12"})), Wrong,
                 "not as YUV");
}

TEST_P(Library, RunsAKernelFileOnlyWhenAsked) {
  const KernelFolder folder;
  write_file(folder / "half.cu", "struct Halve { TT_HD Rgba operator()(Rgba c) const { return c * 0.5F; } };");
  const texeltap::Stack stack{(folder / "half.cu").string()};
  EXPECT_EQ(pixel_at(result_of(stack, Buffer{put("\xFF"), 1, 1, 0, "gray8"}), 0, 0).r, 0.5F);
  EXPECT_REFUSED(texeltap::Stack::from_json(stack.to_json()), std::runtime_error, "if you trust it");
}

TEST(LibraryOnGpu, ReadsHostMemoryOnlyOnceTheCallersStreamHasFilledIt) {
  TT_NEED_CUDA()
  const cuda::Stream stream = cuda::make_stream();
  texeltap::Processor processor;
  for (int turn = 0; turn < 2; ++turn) {  // The first run allocates, which may wait by itself.
    unsigned char pixel = 0;
    const auto fill_late = [](void* data) {
      usleep(50'000);
      *static_cast<unsigned char*>(data) = 55;
    };
    cudaLaunchHostFunc(stream.get(), fill_late, &pixel);
    const Buffer image{&pixel, 1, 1, 0, "gray8"};
    processor.run({"invert"}, image, image, {.stream = stream.get()});
    EXPECT_EQ(pixel, 200);
  }
}

TEST(LibraryOnGpu, FollowsTheCallersStreamAndTakesArrays) {
  TT_NEED_CUDA()
  const ImageDesc desc{2048, 2048, {Sample::u8, 1}};
  const cuda::Stream stream = cuda::make_stream();
  const cuda::DeviceMemory memory = cuda::allocate_device(desc.byte_size());
  const cuda::Array array = cuda::allocate_array(desc);
  const Buffer image{memory.get(), desc.width, desc.height, 0, "gray8"};
  texeltap::Processor processor;
  for (int value = 1; value < 9; ++value) {
    cudaLaunchHostFunc(stream.get(), [](void* /*data*/) { usleep(5000); }, nullptr);
    cudaMemsetAsync(memory.get(), value, desc.byte_size(), stream.get());
    processor.run({"median:radius=9"}, image, array.get(), {.stream = stream.get()});
    processor.run({"invert"}, array.get(), image, {.stream = stream.get()});
    unsigned char last = 0;
    cudaMemcpyAsync(&last, static_cast<char*>(memory.get()) + desc.byte_size() - 1, 1, cudaMemcpyDeviceToHost,
                    stream.get());
    ASSERT_EQ(cudaStreamSynchronize(stream.get()), cudaSuccess);
    EXPECT_EQ(last, 255 - value);
  }
}

}  // namespace
}  // namespace tt::test
