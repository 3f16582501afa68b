#include "kernels/launch.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

template <class... Filters>
short kind_of(const Operation& filter, List<Filters...> /*types*/) {
  short kind = 0;
  static_cast<void>(((filter.as<Filters>() != nullptr || (++kind, false)) || ...));
  return kind;
}

}  // namespace

int LaunchList::add_scratch(const ImageDesc& desc, Backing backing) {
  images.push_back({desc, textured ? Layout{.backing = backing} : Layout::for_scratch(desc.format)});
  return static_cast<int>(images.size()) - 1;
}

int LaunchList::add_scratch(const ImageDesc& like, int width_of, int height_of) {
  const int image = add_scratch(like.with_size(desc(width_of).width, desc(height_of).height));
  images[image].sides_of = {width_of, height_of};
  return image;
}

bool LaunchList::needs_generated_kernel(const Pass& pass) const {
  const auto is_textured = [&](int image) { return layout(image).textured(); };
  return target.generates && !(pass.steps.empty() && pass.inlined.empty() && is_textured(pass.output) &&
                               std::ranges::all_of(pass.inputs, is_textured));
}

std::array<LaunchList::Half, 2> LaunchList::split_axes(const Pass& pass, Sample between) {
  ImageDesc from = desc(pass.inputs[0]).with_sample(between);
  if (pass.first_lanes != from.lanes()) from.alpha = Alpha::straight;  // A zero border has made it transparent.
  const ImageDesc after_rows = from.with_size(desc(pass.output).width, from.height);
  const ImageDesc after_columns = from.with_size(from.width, desc(pass.output).height);
  const bool columns_first = after_columns.pixels() < after_rows.pixels();
  const int scratch =
      columns_first ? add_scratch(from, pass.inputs[0], pass.output) : add_scratch(from, pass.output, pass.inputs[0]);
  return {{{pass.writing(scratch), columns_first}, {pass.reading(scratch), !columns_first}}};
}

std::vector<EncodedStep> encode_steps(const Pass& pass) {
  std::vector<EncodedStep> encoded;
  std::size_t inputs = 0;
  for (const Step& step : pass.steps) {
    EncodedStep& one = encoded.emplace_back(
        EncodedStep{kind_of(step.filter, StepTypes{}), static_cast<short>(inputs), step.lanes, {}});
    const std::span bytes = step.filter.bytes();
    inputs += step.inputs.size();
    if (bytes.size() > sizeof(one.filter) || encoded.size() > EncodedStep::max_steps ||
        inputs > EncodedStep::max_inputs)
      throw Error("a precompiled kernel has no room for {}", step.filter.type_name());
    std::memcpy(one.filter, bytes.data(), bytes.size());
  }
  return encoded;
}

}  // namespace tt
