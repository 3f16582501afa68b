// Batches through the library's public interface, in host and in device memory.
#include "tests/gpu/memory.hpp"
#include "tests/gpu/tensor.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"
#include "texeltap/texeltap.hpp"

namespace tt::test {
namespace {

class Batches : public InEitherMemory {
 protected:
  struct Array {
    ArrayLayout layout;
    unsigned char* data;
    texeltap::Image image() const { return image_of(layout, data); }
  };

  Array random_array(Axes order, const std::vector<long long>& shape, unsigned seed = 1) {
    const ArrayLayout layout = dense_layout(Number::u8, order, shape);
    return {layout, put(random_bytes(layout.checked_extent().high, seed))};
  }

  /// Each picture, or each channel of one with many.
  static std::vector<Frame> pictures_of(const Array& array) {
    const auto [low, high] = array.layout.checked_extent();
    std::string bytes = get(array.data + low, high - low);
    std::vector<Frame> frames(array.layout.pictures().count());
    for (long long i = 0; Frame & frame : frames) {
      const Frame lent = array.layout.frame(reinterpret_cast<unsigned char*>(bytes.data()) - low, i++);
      frame = Frame::allocate(lent.desc);
      unpack(lent, frame.view());
    }
    return frames;
  }

  void expect_as_one_by_one(const Words& stages, const Array& in, const Array& out, std::size_t step = 1) {
    const std::vector<Frame> sources = pictures_of(in);
    processor.run(texeltap::Stack(stages), in.image(), out.image());
    const std::vector<Frame> results = pictures_of(out);
    ASSERT_EQ(results.size(), sources.size());
    for (std::size_t i = (sources.size() - 1) % step; i < sources.size(); i += step)
      ASSERT_LE(max_difference(results[i], run_on_cpu(stages, sources[i])), one_level) << stages[0] << ", entry " << i;
  }

  texeltap::Processor processor;
};
INSTANTIATE_TEST_SUITE_P(In, Batches, testing::Bool(), memory_name);

TEST_P(Batches, WholeImageFiltersSeeOneEntryEach) {
  const Array in = random_array(Axes::chw, {5, 3, 45, 52});
  for (const char* stage : {"equalize", "clahe:tiles=3", "equalize:channels=each"})
    expect_as_one_by_one({stage}, in, random_array(Axes::hwc, {5, 45, 52, 3}));
  expect_as_one_by_one({"canny:low=0.9,high=2.5"}, in, random_array(Axes::chw, {5, 1, 45, 52}));
}

TEST_P(Batches, ChannelwiseStacksTakeAnyNumberOfChannels) {
  const Words stages{"exposure:stops=-1", "gaussian:sigma=1", "median"};
  expect_as_one_by_one(stages, random_array(Axes::hwc, {2, 20, 24, 7}), random_array(Axes::hwc, {2, 20, 24, 7}));
  const Array planes = random_array(Axes::chw, {2, 6, 20, 24});
  expect_as_one_by_one(stages, planes, random_array(Axes::hwc, {2, 20, 24, 6}));
  EXPECT_EQ(processor.describe(texeltap::Stack(stages), planes.image()).channels, 6);
  EXPECT_REFUSED(processor.run({"box", "bilateral"}, planes.image(), planes.image()), std::invalid_argument,
                 "has 6 channels, and bilateral takes at most 4");
}

TEST_P(Batches, HoldMoreEntriesThanAGrid) {
  const long long entries = GetParam() ? 70'000 : 700;
  const Array in = random_array(Axes::hwc, {entries, 5, 6, 3});
  for (const char* stage : {"invert", "box:radius=1", "bilateral:radius=1,sigma_color=0.5"})
    expect_as_one_by_one({stage}, in, random_array(Axes::hwc, {entries, 5, 6, 3}), 97);
}

TEST_P(Batches, TheResultMayOverlapTheSourceInAnyWay) {
  for (const char* stage : {"invert", "gaussian:sigma=1", "flip"}) {
    const Array whole = random_array(Axes::hwc, {5, 30, 41, 4});
    expect_as_one_by_one({stage}, whole, whole);
    Array first = whole;
    first.layout.axes[0].size = 4;
    expect_as_one_by_one({stage}, first, {first.layout, whole.data + whole.layout.axes[0].stride});
    first.layout.axes[2].size = 40;
    expect_as_one_by_one({stage}, first, {first.layout, whole.data + 4});
  }
}

TEST_P(Batches, ZeroStridesAreReadAndNeverWritten) {
  Array repeated = random_array(Axes::chw, {4, 3, 9, 12});
  repeated.layout.axes[0].stride = repeated.layout.axes[1].stride = repeated.layout.axes[2].stride = 0;
  const Array dense = random_array(Axes::chw, {4, 3, 9, 12}, 2);
  expect_as_one_by_one({"sobel"}, repeated, dense);
  EXPECT_REFUSED(processor.run({}, dense.image(), repeated.image()), std::invalid_argument, "a stride of 0");
}

TEST_P(Batches, MoreThanTwoSlicedAxesStillRun) {
  Array in = random_array(Axes::hwc, {3, 3, 3, 6, 7, 1});
  in.layout.axes[1].size = in.layout.axes[2].size = 2;
  expect_as_one_by_one({"dilate"}, in, random_array(Axes::hwc, {3, 2, 2, 6, 7, 1}));
}

TEST_P(Batches, NameWhatDoesNotFit) {
  const Array in = random_array(Axes::hwc, {3, 6, 7, 1});
  const Array two = random_array(Axes::hwc, {2, 6, 7, 1});
  EXPECT_REFUSED(processor.run({}, in.image(), two.image()), std::invalid_argument,
                 "(3), and the result one of shape (2)");
  EXPECT_REFUSED(processor.run({}, in.image(), random_array(Axes::hwc, {6, 7, 1}).image()), std::invalid_argument,
                 "the result one of shape ()");
  EXPECT_REFUSED(processor.run({"multiply:with=w"}, in.image(), in.image(), {.inputs = {{"w", two.image()}}}),
                 std::invalid_argument, "w one of shape (2)");
}

TEST(BatchesOnGpu, ReachBeyondTwoGibibytes) {
  TT_NEED_CUDA()
  constexpr long long side = 8192;
  const ArrayLayout layout = dense_layout(Number::f32, Axes::chw, {3, 3, side, side});
  const std::size_t bytes = layout.checked_extent().high;
  ASSERT_GT(bytes, 1ULL << 31);
  const cuda::DeviceMemory memory = cuda::allocate_device(bytes);
  float* const last = static_cast<float*>(memory.get()) + bytes / 4 - 1;
  std::array<float, 3> end{0, 0, 9};
  cuda::check(cudaMemset(memory.get(), 0, bytes), "clear");
  cuda::check(cudaMemcpy(last - 2, end.data(), sizeof(end), cudaMemcpyDefault), "upload");
  const texeltap::Image image = image_of(layout, memory.get());
  texeltap::Processor().run({"box:radius=1", "invert"}, image, image);
  cuda::check(cudaMemcpy(end.data(), last - 2, sizeof(end), cudaMemcpyDefault), "download");
  EXPECT_THAT(end, testing::Pointwise(testing::FloatNear(1e-5F), {1.0F, -1.0F, -3.0F}));
}

TEST(BatchesOnGpu, ACapturedGraphOutlivesItsProcessorAndStack) {
  TT_NEED_CUDA()
  const Words stages{"bilateral:sigma_color=0.4", "clahe:tiles=2", "gaussian:sigma=9"};
  const Frame source = random_frame({64, 48, {Sample::f32, 1}});
  const ArrayLayout layout = dense_layout(Number::f32, Axes::nhw, {1, 48, 64});
  const std::size_t bytes = source.desc.byte_size();
  const cuda::DeviceMemory in = cuda::allocate_device(bytes);
  const cuda::DeviceMemory out = cuda::allocate_device(bytes);
  const cuda::Stream stream = cuda::make_stream();
  const auto result = [&] {
    const Frame frame = Frame::allocate(source.desc);
    cuda::check(cudaStreamSynchronize(stream.get()), "run");
    cuda::check(cudaMemcpy(frame.view().data, out.get(), bytes, cudaMemcpyDefault), "download");
    cuda::check(cudaMemset(out.get(), 0, bytes), "clear");
    cuda::check(cudaDeviceSynchronize(), "clear");
    return frame;
  };
  cuda::check(cudaMemcpy(in.get(), source.view().data, bytes, cudaMemcpyDefault), "upload");
  cuda::check(cudaDeviceSynchronize(), "upload");
  Handle<cudaGraph_t, cudaGraphDestroy> graph;
  Frame expected;
  {
    texeltap::Processor processor;
    const texeltap::Stack stack(stages);
    const auto run = [&](const texeltap::Stack& which) {
      processor.run(which, image_of(layout, in.get()), image_of(layout, out.get()), {.stream = stream.get()});
    };
    run(stack);
    expected = result();
    cuda::check(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal), "capture");
    run(stack);
    EXPECT_REFUSED(run({"frame-difference"}), std::invalid_argument, "cannot be captured");
    cuda::check(cudaStreamEndCapture(stream.get(), graph.out()), "capture");
  }
  Handle<cudaGraphExec_t, cudaGraphExecDestroy> executable;
  cuda::check(cudaGraphInstantiate(executable.out(), graph.get()), "instantiate");
  graph.reset();
  texeltap::Processor().run({"open:radius=20"}, image_of(layout, in.get()), image_of(layout, out.get()),
                            {.stream = stream.get()});  // It frees what no graph needs.
  result();
  cuda::check(cudaGraphLaunch(executable.get(), stream.get()), "launch");
  EXPECT_EQ(max_difference(result(), expected), 0);
  EXPECT_LT(endpoint_error(expected, run_on_cpu(stages, source)), 1e-3);
}

}  // namespace
}  // namespace tt::test
