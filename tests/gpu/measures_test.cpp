// The GPU's figures against the CPU's, which the unit tests hold against outside references.
#include "core/pixels/format_table.hpp"
#include "tests/gpu/fixture.hpp"
#include "tests/support/expect.hpp"

namespace tt::test {
namespace {

using Measuring = GpuTest;

auto close_to(double value, double tolerance) { return testing::NanSensitiveDoubleNear(value, tolerance); }

void expect_same(const Measurements& gpu, const Measurements& cpu) {
  const Statistics statistics = required(cpu.statistics);
  EXPECT_EQ(required(gpu.statistics).first_bad, statistics.first_bad);
  EXPECT_EQ(required(gpu.statistics).bad_pixels, statistics.bad_pixels);
  for (std::size_t i = 0; const auto& [least, most, mean, deviation, nans, infinities] : statistics.channels) {
    EXPECT_THAT(required(gpu.statistics).channels.at(i++),
                testing::FieldsAre(close_to(least, 0), close_to(most, 0), close_to(mean, 1e-7),
                                   close_to(deviation, 1e-7), nans, infinities));
  }
  EXPECT_EQ(required(gpu.histogram).channels, required(cpu.histogram).channels);
  const auto [pixels, differing, max_abs, worst, psnr, ssim, endpoint_error, flip] = required(cpu.comparison);
  EXPECT_THAT(required(gpu.comparison), testing::FieldsAre(pixels, differing, max_abs, worst, close_to(psnr, 1e-5),
                                                           close_to(ssim, 1e-5), testing::_, testing::_));
  EXPECT_THAT(required(gpu.comparison).flip.value_or(-1), close_to(flip.value_or(-1), 1e-4));
  EXPECT_THAT(required(gpu.comparison).endpoint_error.value_or(-1), close_to(endpoint_error.value_or(-1), 1e-6));
  EXPECT_EQ(gpu.first_bad_image.has_value(), cpu.first_bad_image.has_value());
}

void expect_agreement(const Frame& frame, std::optional<Region> region) {
  SCOPED_TRACE(name_of(frame.desc));
  const auto inputs = inputs_of(frame, {{"b", random_frame(frame.desc, 2)}});
  const Outputs requested{.measures = {.statistics = true,
                                       .histogram = true,
                                       .region = region,
                                       .other = "b",
                                       .ssim = true,
                                       .flip = Measures::Flip::where_it_suits,
                                       .every_stage = true}};
  Processor cpu(make_cpu_backend());
  cpu.measure({}, inputs, requested);
  const Measurements expected = required(cpu.measurements().poll());

  Processor copying(make_cuda_backend());
  copying.measure({}, inputs, requested);
  expect_same(required(copying.measurements().poll()), expected);
  GlProcessor gl;
  run_through_gl(gl, {}, inputs, requested);
  gl.processor().backend().finish();
  expect_same(required(gl.processor().measurements().poll()), expected);
}

TEST_F(Measuring, AgreesInEveryFormatAndAtOddSizes) {
  for (const Size size : {Size{1, 1}, Size{3, 1100}, Size{333, 211}}) {
    for (const ImageDesc& desc : every_kind(size.width, size.height)) expect_agreement(random_frame(desc), {});
  }
}

TEST_F(Measuring, AgreesOnRegionsOfALargeImage) {
  const Frame frame = random_frame({3840, 2160});
  for (const Region region : {Region{0, 0, 3840, 2160}, Region{8, 3, 1000, 77}, Region{7, 3, 1001, 77}})
    expect_agreement(frame, region);
}

TEST_F(Measuring, AgreesOnNanAndInfinity) {
  const Frame noise = random_frame({640, 480, {Sample::f32, 4}});
  expect_agreement(make_frame(noise.desc,
                              [&](int x, int y) {
                                return x % 97 == 96 && y > 99 ? Rgba{NAN, 0, INFINITY, -9} : pixel_at(noise, x, y);
                              }),
                   {});
}

// The GPU sums runs of pixels in floats, whose squares would overflow, underflow or cancel here.
TEST_F(Measuring, KeepsItsPrecisionAtAnyScale) {
  const Frame noise = random_frame({700, 300, {Sample::f32, 4}});
  for (const auto& [gain, offset] : {std::pair{1e25F, 0.0F}, {1e-25F, 0.0F}, {1.0F, 1e5F}}) {
    const auto scaled = [&](float factor) {
      return make_frame(noise.desc, [&](int x, int y) { return pixel_at(noise, x, y) * (gain * factor) + offset; });
    };
    const auto measure = [&](std::unique_ptr<Backend> backend) {
      Processor processor(std::move(backend));
      processor.measure({}, inputs_of(scaled(1), {{"b", scaled(0.9F)}}),
                        {.measures = {.statistics = true, .other = "b"}});
      return required(processor.measurements().poll());
    };
    const Measurements cpu = measure(make_cpu_backend());
    const Measurements gpu = measure(make_cuda_backend());
    EXPECT_NEAR(required(gpu.statistics).channels[0].mean, required(cpu.statistics).channels[0].mean, 1e-7 * gain);
    EXPECT_NEAR(required(gpu.statistics).channels[0].deviation, required(cpu.statistics).channels[0].deviation,
                1e-7 * gain);
    EXPECT_EQ(required(gpu.comparison).max_abs, required(cpu.comparison).max_abs);
    EXPECT_NEAR(required(gpu.comparison).psnr, required(cpu.comparison).psnr, 1e-5);
  }
}

TEST_F(Measuring, DrawsTheSameGapsAsTheCpu) {
  for (const int width : {67, 68}) {
    for (const ImageDesc& desc : every_kind(width, 21)) {
      const auto inputs = inputs_of(random_frame(desc), {{"b", random_frame(desc, 2)}});
      const Outputs requested{.difference_from = "b"};
      GlProcessor gl;
      run_through_gl(gl, {}, inputs, requested);
      EXPECT_LE(
          max_difference(to_frame(gl.extra(0)), Processor(make_cpu_backend()).process_all({}, inputs, requested).at(1)),
          1e-6)
          << name_of(desc);
    }
  }
}

TEST_F(Measuring, ExtrasArriveInTexturesOfTheirOwn) {
  const Frame source = random_frame({451, 300});
  GlProcessor gl;
  const Frame result = run_through_gl(gl, parse_stack({"invert", "sobel"}), inputs_of(source),
                                      {.in_place = true, .extras = {"invert", "source"}});
  EXPECT_LE(max_difference(result, run_on_cpu({"invert", "sobel"}, source)), one_level);
  EXPECT_LE(max_difference(to_frame(gl.extra(0)), run_on_cpu({"invert"}, source)), 1e-6);
  EXPECT_EQ(max_difference(to_frame(gl.extra(1)), source), 0);
}

}  // namespace
}  // namespace tt::test
