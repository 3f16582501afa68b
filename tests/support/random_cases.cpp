#include "tests/support/random_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "tests/support/examples.hpp"

namespace tt::test {
namespace {

std::string random_stage(std::mt19937& random) {
  static const std::vector<std::string> stencils{"gaussian:sigma=0.6",
                                                 "gaussian:sigma=1",
                                                 "gaussian:sigma=2.3",
                                                 "gaussian:sigma=4.5",
                                                 "gaussian:sigma=6",
                                                 "gaussian:sigma=12",
                                                 "unsharp:sigma=1",
                                                 "unsharp:sigma=2",
                                                 "box:radius=1",
                                                 "box:radius=6",
                                                 "box:radius=20",
                                                 "box:radius=60",
                                                 "median:radius=1",
                                                 "median:radius=2",
                                                 "median:radius=3",
                                                 "median:radius=4",
                                                 "dilate:radius=1",
                                                 "dilate:radius=2",
                                                 "erode:radius=5",
                                                 "erode:radius=40",
                                                 "dilate:radius=21",
                                                 "sobel:output=x",
                                                 "sobel",
                                                 "close:radius=2",
                                                 "bloom:threshold=0.4,sigma=8"};
  return random() % 2 == 0 ? stencils[random() % stencils.size()] : filter_examples[random() % filter_examples.size()];
}

bool has_border(const std::string& stage) {
  return std::ranges::any_of(parse_stage(stage).filter->params,
                             [](const ParamInfo& param) { return std::string_view(param.spec.key) == "border"; });
}

}  // namespace

std::string PlacedArray::text() const {
  std::string strides;
  for (const ArrayAxis& axis : layout.axes) strides += fmt::format(" {}", axis.stride);
  return fmt::format("type {}, {} ({}), strides{}, offset {}{}", static_cast<int>(layout.number),
                     name_of(layout.likely_order()), layout.shape(), strides, offset, layout.bgr ? ", bgr" : "");
}

PlacedArray random_array(std::mt19937& random, Number number, const std::vector<long long>& batch, int width,
                         int height, int channels) {
  const auto sometimes = [&](unsigned one_in) { return random() % one_in == 0; };
  const bool planar = sometimes(2);
  ArrayLayout layout{.number = number, .order = planar ? Axes::chw : Axes::hwc, .bgr = sometimes(4)};
  for (const long long size : batch) layout.axes.push_back({size});
  layout.axes.insert(layout.axes.end(), {{height}, {width}});
  layout.axes.insert(planar ? layout.axes.end() - 2 : layout.axes.end(), {channels});

  const bool dense = sometimes(2);
  const long long size = size_of(number);
  long long stride = size * (!dense && sometimes(6) ? 2 : 1);
  for (ArrayAxis& axis : std::views::reverse(layout.axes)) {
    axis.stride = !dense && sometimes(6) ? -stride : stride;
    stride *= axis.size + (!dense && sometimes(3) ? 1 : 0);
  }
  const auto [low, high] = layout.checked_extent();
  long long lead = 0;
  if (!dense) lead = sometimes(8) ? 1 : static_cast<long long>(random() % 4) * size;
  return {layout, lead - low, lead - low + high};
}

std::vector<std::string> random_stack(std::mt19937& random) {
  static const std::vector<std::string> last_stages{
      "resize:scale=0.5", "resize:scale=0.7,method=bicubic", "resize:scale=0.3,method=lanczos",
      "resize:scale=1.6", "resize:scale=0.4,method=nearest", "flip:axis=both",
      "crop:width=1"};
  constexpr std::array borders{"mirror", "wrap", "zero"};
  const std::size_t count = 1 + random() % 4;
  std::vector<std::string> stages;
  if (random() % 8 == 0) stages = {random() % 2 == 0 ? "srgb-decode" : "contrast:amount=0.7", "gaussian:sigma=3.5"};
  while (stages.size() < count) {
    std::string stage = random_stage(random);
    const auto is = [&](const char* name) { return stage.starts_with(name); };
    const bool jumps = is("threshold") || is("canny") || is("equalize") || is("clahe") || is("flip-error");
    if (is("frame-") || is("temporal-") || (jumps && !stages.empty())) continue;
    if (has_border(stage) && random() % 4 == 0)
      stage += fmt::format("{}border={}", stage.find(':') == std::string::npos ? ':' : ',', borders.at(random() % 3));
    stages.push_back(stage);
  }
  if (random() % 4 == 0) stages.push_back(last_stages[random() % last_stages.size()]);
  return stages;
}

int random_side(std::mt19937& random) {
  const auto kind = random() % 8;
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  if (kind == 0) return 1 + below(8);
  return kind < 4 ? 4 * (1 + below(64)) : 1 + below(kind == 7 ? 300 : 70);
}

}  // namespace tt::test
