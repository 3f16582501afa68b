#include "tests/support/examples.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "media/codecs/codecs.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {

std::vector<std::string> examples_of(const std::vector<std::string>& filters) {
  for (const std::string& name : filters) find_filter(name);
  std::vector examples = all_examples();
  std::erase_if(examples, [&](const std::string& example) {
    return !filters.empty() && std::ranges::count(filters, parse_stage(example).filter->name) == 0;
  });
  return examples;
}

std::vector<NamedFrame> example_inputs(const ImageDesc& source) {
  const ImageDesc plane{source.width, source.height, {Sample::f32, 1}, Alpha::none, plain_data};
  const Frame random = random_frame(plane, 2);
  const auto turned = [&](double along_x, double along_y, int size) {
    return make_frame(plane, [&](int x, int y) {
      return splat(
          static_cast<float>(size / 2.0 + along_x * (x - plane.width / 2.0) + along_y * (y - plane.height / 2.0)));
    });
  };
  const double cosine = std::cos(0.03);
  const double sine = std::sin(0.03);
  std::string cube = "LUT_3D_SIZE 3\n";
  for (int i = 0; i < 27; ++i) cube += fmt::format("{} {} {}\n", i * 7 % 11 / 10.0, i % 5 / 4.0, i / 26.0);
  return {{"w", make_frame(plane, [&](int x, int y) { return pixel_at(random, x, y) * 0.5F; })},
          {"mask", make_frame(plane, [&](int x, int y) { return splat(pixel_at(random, x, y).r > 0.45F ? 1 : 0); })},
          {"x", turned(cosine, -sine, plane.width)},
          {"y", turned(sine, cosine, plane.height)},
          {file_input("/example.cube"), decode_cube(cube)}};
}

}  // namespace tt::test
