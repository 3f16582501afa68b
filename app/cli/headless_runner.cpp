#include "app/cli/headless_runner.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "engine/expand.hpp"
#include "interop/mapping.hpp"

namespace tt {

HeadlessRunner::HeadlessRunner(const Arguments& arguments) : stack_(arguments.preset.stack) {
  for (const auto& [name, given] : arguments.preset.needed_inputs()) {
    const SourceSpec source = SourceSpec::parse(given);
    const Picture picture = source.load();
    inputs_.push_back({name, picture.frame});
    std::ranges::move(notices_about(source, picture), std::back_inserter(notices_));
  }
  const CudaStatus cuda = arguments.mode == Mode::cpu ? CudaStatus{} : probe_cuda();
  // With no window there is nothing to gain from GL, so the best mode is plain CUDA.
  const auto asked = !arguments.mode && cuda.usable ? Mode::cuda_copy : arguments.mode;
  const ModeChoice choice = choose_mode(asked, cuda, [&] {
    need_gl();
    return probe_interop();
  });
  if (choice.fallback) notices_.push_back(choice.notice());
  if (choice.mode == Mode::cuda_interop) {
    gl_ = std::make_unique<GlProcessor>();
    buffers_.resize(inputs_.size());
    for (std::size_t i = 0; i < inputs_.size(); ++i) fit(buffers_[i], inputs_[i].frame.desc).write(inputs_[i].frame);
  } else {
    processor_ = std::make_unique<Processor>(make_backend(choice.mode));
  }
}

ImageDesc HeadlessRunner::result_desc(const SourceSpec& source, const Frame* still) const {
  std::vector<InputDesc> descs =
      still != nullptr ? std::vector<InputDesc>{{std::string(source_name), still->desc}} : Scene::descs(source.size);
  for (const NamedFrame& input : inputs_) descs.push_back({input.name, input.frame.desc});
  return make_plan(stack_, descs, {}, [](ContentId) { return false; }).result;
}

Frame HeadlessRunner::run(const SourceSpec& source, const Frame* still, int frame_number, std::optional<Sample> depth) {
  const Wants wants{.depth = depth, .in_place = true};
  if (still != nullptr) {
    if (!gl_) return run_on_frames({{std::string(source_name), *still}}, wants);
    GlTexture texture = to_texture(*still);
    return run_on_gl({{std::string(source_name), &texture}}, wants);
  }
  need_gl();
  if (!scene_ || scene_->size() != source.size) scene_ = std::make_unique<Scene>(source.size);
  scene_->draw(frame_number / Scene::frame_rate);
  return gl_ ? run_on_gl(scene_->textures(), wants) : run_on_frames(scene_->read_back(stack_), wants);
}

void HeadlessRunner::need_gl() {
  if (!context_) context_ = std::make_unique<HeadlessContext>();
}

Frame HeadlessRunner::run_on_gl(std::vector<GlInput> inputs, const Wants& wants) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) inputs.push_back({inputs_[i].name, buffers_[i].get()});
  return gl_->processor().retrying([&] { return to_frame(gl_->run(gl_->plan(stack_, inputs, wants), inputs)); });
}

Frame HeadlessRunner::run_on_frames(std::vector<NamedFrame> frames, const Wants& wants) {
  frames.insert(frames.end(), inputs_.begin(), inputs_.end());
  return processor_->process(stack_, frames, wants);
}

std::vector<std::string> notices_about(const SourceSpec& source, const Picture& picture) {
  std::vector<std::string> notices = picture.notes;
  if (picture.parts > 1 && !source.name.options.contains("index")) {
    notices.push_back(fmt::format("it holds {} pictures, and the first ({}) was read; --index chooses another",
                                  picture.parts, picture.part_name(0)));
  }
  for (std::string& notice : notices) notice = fmt::format("{}: {}", source.name.text, notice);
  return notices;
}

}  // namespace tt
