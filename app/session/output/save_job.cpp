#include "app/session/output/save_job.hpp"

#include "core/pixels/exact.hpp"
#include "media/image_file.hpp"
#include "media/sources/fourth_channel.hpp"

namespace tt {

Frame SaveJob::frame_for(FileType type) const {
  if (inputs.frames.empty()) return frame;
  const std::string label = document.source().label();
  if (is_float(sample_in_file(type, Sample::f32))) refuse_rounded(label, inputs.frames[0].frame);
  const Stack& stack = document.preset.stack;
  const bool undeclared = bare_four_channels && type != FileType::npy;
  const bool rounded = holds_only_floats(type) && !is_float(frame.desc.format.sample) && !stack.stages.empty();
  if (!undeclared && !rounded) return frame;

  Processor processor(make_backend(mode));
  std::vector<NamedFrame> declared = inputs.frames;
  Frame& source = declared[0].frame;
  Alpha alpha = Alpha::none;
  if (undeclared) {
    source = processor.process({}, std::span(inputs.frames).first(1));
    alpha = alpha_for(fourth_channel_of(source, *bare_four_channels), type);
  }
  // Earlier frames were filtered with the fourth channel as data, and cannot be filtered again.
  const bool has_past = !inputs.history.previous_states().empty();
  if (undeclared && !has_past) source = with_alpha(source, alpha);
  if (has_past && alpha != Alpha::none && with_alpha(source, alpha).desc.transparent())
    throw Error(
        "the temporal stages took the transparency of {} for data; open it with --alpha straight, or save it as .npy",
        label);

  processor.take_history(inputs.history);
  processor.move_to(inputs.serial, inputs.time);
  const Frame result =
      processor.process(stack, declared, {.depth = rounded ? std::optional(Sample::f32) : std::nullopt});
  return has_past && alpha != Alpha::none && result.desc.lanes() == Lanes::four ? with_alpha(result, Alpha::opaque)
                                                                                : result;
}

}  // namespace tt
