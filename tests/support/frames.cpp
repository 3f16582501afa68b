#include "tests/support/frames.hpp"

#include <limits>
#include <random>

#include "kernels/sdk/reader.hpp"

namespace tt::test {

Frame make_frame(const ImageDesc& desc, const std::function<Rgba(int x, int y)>& pixel) {
  Frame frame = Frame::allocate(desc);
  const ImageView view = frame.view();
  with_texel_type(desc.format, [&]<class Stored>(Stored) {
    for (int y = 0; y < desc.height; ++y) {
      for (int x = 0; x < desc.width; ++x) view.row<Stored>(y)[x] = encode<Stored>(pixel(x, y), desc.lanes());
    }
  });
  return frame;
}

Frame random_frame(const ImageDesc& desc, unsigned seed) {
  std::mt19937_64 random(seed);
  return make_frame(desc, [&](int, int) { return decode(bits_as<Texel<unsigned short, 4>>(random()), Lanes::four); });
}

Rgba pixel_at(const Frame& frame, int x, int y) { return Reader{frame.view(), frame.desc.lanes()}(x, y); }

float max_difference(const Frame& a, const Frame& b) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (!a.desc.same_size(b.desc) || a.desc.format.channels != b.desc.format.channels) return infinity;
  const Reader first{a.view()};
  const Reader second{b.view()};
  float largest = 0;
  const auto note = [&](float u, float v) {
    if (u != v && !(std::isnan(u) && std::isnan(v)))
      largest = std::isnan(u - v) ? infinity : greater(largest, std::abs(u - v));
    return largest;
  };
  for (int y = 0; y < a.desc.height; ++y) {
    for (int x = 0; x < a.desc.width; ++x) each(first.stored(x, y), second.stored(x, y), note);
  }
  return largest;
}

double endpoint_error(const Frame& flow, const Frame& truth) {
  double sum = 0;
  int count = 0;
  for (int y = 0; y < truth.desc.height; ++y) {
    for (int x = 0; x < truth.desc.width; ++x) {
      const Rgba expected = pixel_at(truth, x, y);
      if (std::abs(expected.r) > 1e9) continue;
      const Rgba miss = pixel_at(flow, x, y) - expected;
      sum += std::hypot(miss.r, miss.g);
      ++count;
    }
  }
  return sum / count;
}

std::vector<ImageDesc> every_kind(int width, int height) {
  std::vector<ImageDesc> kinds;
  for (const Sample sample : {Sample::u8, Sample::u16, Sample::f16, Sample::f32}) {
    const ImageDesc desc = ImageDesc{width, height}.with_sample(sample);
    for (const int channels : {1, 2, 3, 4}) kinds.push_back(desc.with_channels(channels));
    for (const int channels : {2, 4}) kinds.push_back(desc.with_channels(channels, Alpha::straight));
  }
  return kinds;
}

std::vector<NamedFrame> inputs_of(const Frame& source, const std::vector<NamedFrame>& others) {
  std::vector<NamedFrame> inputs{{std::string(source_name), source}};
  inputs.insert(inputs.end(), others.begin(), others.end());
  return inputs;
}

Frame run_on_cpu(const std::vector<std::string>& stages, const Frame& source, const std::vector<NamedFrame>& others,
                 const Outputs& requested) {
  return Processor(make_cpu_backend()).process(parse_stack(stages), inputs_of(source, others), requested);
}

}  // namespace tt::test
