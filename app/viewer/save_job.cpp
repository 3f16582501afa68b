#include "app/viewer/save_job.hpp"

#include "core/exact.hpp"
#include "media/fourth_channel.hpp"
#include "media/image_file.hpp"

namespace tt {

Frame SaveJob::frame_for(FileType type) const {
  if (inputs.empty()) return frame;
  if (is_float(sample_in_file(type, Sample::f32))) refuse_rounded(document.source().label(), inputs[0].frame);
  const Stack& stack = document.preset.stack;
  const bool undeclared = bare_four_channels && type != FileType::npy;
  const bool rounded = holds_only_floats(type) && !is_float(frame.desc.format.sample) && !stack.stages.empty();
  if (!undeclared && !rounded) return frame;
  // Only the window has the past and the clock. It shows a fourth channel of data as opaque.
  if (stack.temporal() || stack.reads_time())
    return undeclared && frame.desc.lanes() == Lanes::four ? with_alpha(frame, Alpha::opaque) : frame;

  Processor processor(make_backend(mode));
  std::vector<NamedFrame> declared = inputs;
  if (undeclared) {
    Frame& source = declared[0].frame = processor.process({}, std::span(inputs).first(1));
    source = with_alpha(source, alpha_for(fourth_channel_of(source, *bare_four_channels), type));
  }
  return processor.process(stack, declared, {.depth = rounded ? std::optional(Sample::f32) : std::nullopt});
}

}  // namespace tt
