#include "engine/runtime/gl_processor.hpp"

#include "core/error.hpp"
#include "interop/mapping.hpp"

namespace tt {

GlProcessor::GlProcessor() : processor_(make_cuda_backend()) {}

const Program& GlProcessor::plan(const Stack& stack, std::span<const GlInput> inputs, const Outputs& requested) {
  if (!inputs[0].image->is_texture()) throw Error("a stack's source must be a texture, not a pixel buffer");
  descs_.resize(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    descs_[i].name = inputs[i].name;
    descs_[i].desc = inputs[i].image->desc();
    descs_[i].content = inputs[i].content;
    descs_[i].layout.backing = inputs[i].image->is_texture() ? Backing::array : Backing::linear;
  }
  requested_ = requested;
  requested_.layout.backing = Backing::array;
  return processor_.plan(stack, descs_, requested_);
}

GlTexture& GlProcessor::run(const Program& plan, std::span<const GlInput> inputs) {
  return run(plan, inputs, Mapping(prepare(plan, inputs), processor_.backend().stream()));
}

const std::vector<GlImage*>& GlProcessor::prepare(const Program& plan, std::span<const GlInput> inputs) {
  images_.assign(1, plan.in_place ? inputs[0].image : &fit(result_, plan.result));
  if (plan.passes.empty() && !plan.measures && !images_[0]->awaited.on_device) images_.clear();
  extras_.resize(plan.extras.size());
  for (std::size_t i = 0; i < extras_.size(); ++i) images_.push_back(&fit(extras_[i], plan.extras[i]));
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (plan.reads_input(i)) images_.push_back(inputs[i].image);
  }
  return images_;
}

GlTexture& GlProcessor::run(const Program& plan, std::span<const GlInput> inputs, const Mapping& mapping) {
  GlTexture& result = plan.in_place ? static_cast<GlTexture&>(*inputs[0].image) : *result_;
  if (plan.passes.empty() && !plan.measures) {
    if (result.awaited.on_device) filled(result, mapping);
    return result;
  }
  views_.assign(inputs.size(), {});
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (plan.reads_input(i)) views_[i] = filled(*inputs[i].image, mapping);
  }
  for (const auto& extra : extras_) views_.push_back(mapping.view(*extra));
  const std::span views(views_);
  processor_.run(plan, views.first(inputs.size()), mapping.view(result), views.subspan(inputs.size()));
  result.retag(plan.result);
  return result;
}

void GlProcessor::fill(GlImage& image) {
  if (image.awaited.on_device) filled(image, Mapping(std::array{&image}, processor_.backend().stream()));
}

ImageView GlProcessor::filled(GlImage& image, const Mapping& mapping) {
  const Frame frame = std::exchange(image.awaited, {});
  const ImageView view = mapping.view(image);
  if (frame.on_device) processor_.backend().unpack(frame, view);
  return view;
}

}  // namespace tt
