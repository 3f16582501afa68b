#include "app/cli/figures.hpp"

#include "core/exact.hpp"
#include "media/kitti_flow.hpp"

namespace tt {
namespace {

Frame load(const SourceSpec& source) {
  const Picture picture = source.load();
  source.refuse_table(picture);
  std::ranges::for_each(notices_about(source, picture), report);
  refuse_rounded(source.name.text, picture.frame);
  if (source.moves()) report(fmt::format("{} is a video, and only its first frame is used", source.name.text));
  return picture.frame;
}

}  // namespace

std::vector<NamedFrame> load_with_reference(const Arguments& arguments, HeadlessRunner& runner) {
  const SourceSpec& source = arguments.sources.at(0);
  const Frame still = source.kind == SourceSpec::Kind::scene ? Frame{} : load(source);
  Frame reference = arguments.reference.name.text.empty() ? Frame{} : load(arguments.reference);
  std::ranges::for_each(runner.take_notices(), report);
  std::vector<NamedFrame> inputs = runner.frames_of(Feed::of(source, still));
  if (!reference.owner) return inputs;
  if (may_be_kitti_flow(reference.desc) && runner.result_desc(Feed::of(source, still)).holds_vectors())
    reference = kitti_flow(reference);
  inputs.push_back({std::string(reference_input), reference});
  return inputs;
}

nlohmann::ordered_json to_json(const Comparison& comparison) {
  using Json = nlohmann::ordered_json;
  Json json{{"max_abs", comparison.max_abs},
            {"psnr", comparison.psnr},
            {"ssim", comparison.ssim},
            {"differing_pixels", comparison.differing},
            {"pixels", comparison.pixels},
            {"worst", comparison.worst ? Json{{"x", comparison.worst->x}, {"y", comparison.worst->y}} : Json()}};
  if (comparison.endpoint_error) json["endpoint_error"] = *comparison.endpoint_error;
  return json;
}

}  // namespace tt
