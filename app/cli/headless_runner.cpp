#include "app/cli/headless_runner.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/exact.hpp"
#include "engine/graph/expand.hpp"
#include "interop/mapping.hpp"

namespace tt {

FrameInput FrameInput::of(const SourceSpec& source, const Frame& still) {
  if (source.kind == SourceSpec::Kind::scene) return {.scene = source.size};
  return still.owner ? FrameInput{.frames = {{std::string(source_name), still}}} : FrameInput{};
}

HeadlessRunner::HeadlessRunner(const Arguments& arguments, std::set<long long> series)
    : stack_(arguments.preset.stack), given_inputs_(arguments.preset.needed_inputs()), series_(std::move(series)) {
  if (!arguments.allowed_kernels.empty()) watchdog_.emplace(std::nullopt, Watchdog::give_up);
  for (const auto& [name, given] : given_inputs_) {
    if (!is_folder(given)) load_input(name, given);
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
  } else {
    processor_ = std::make_unique<Processor>(make_backend(choice.mode));
  }
}

void HeadlessRunner::load_input(const std::string& name, const SourceName& file) {
  const SourceSpec source = SourceSpec::parse(file);
  if (source.kind == SourceSpec::Kind::scene) {
    scene_inputs_.emplace_back(name, source.size);
  } else {
    const Picture picture = source.load();
    refuse_rounded(file.text, picture.frame);
    std::erase_if(inputs_, [&](const NamedFrame& input) { return input.name == name; });
    inputs_.push_back({name, picture.frame});
    const long long used = series_.contains(picture.parts.series) ? picture.parts.series : 1;
    std::ranges::move(notices_about(source, picture, used), std::back_inserter(notices_));
  }
  input_names_[name] = file;
}

void HeadlessRunner::pair_inputs_with(const SourceSpec& source) {
  for (const auto& [name, file] : pairs_.partners(given_inputs_, source)) {
    if (input_names_[name] != file) load_input(name, file);
  }
}

ImageDesc HeadlessRunner::result_desc(const FrameInput& frame_input) const {
  std::vector<InputDesc> descs = frame_input.scene ? Scene::descs(*frame_input.scene) : std::vector<InputDesc>{};
  for (const NamedFrame& input : with_inputs(frame_input.frames)) descs.push_back({input.name, input.frame.desc});
  for (const auto& [name, size] : scene_inputs_) descs.push_back({name, Scene::descs(size)[0].desc});
  return make_graph(stack_, descs, {}).result;
}

void HeadlessRunner::move_to(const FrameInput& frame_input) {
  serial_ += frame_input.follows ? 1 : 2;
  frame_ = frame_input.follows ? frame_ + 1 : 0;
  processor().move_to(serial_, {static_cast<float>(frame_input.time), frame_});
}

Frame HeadlessRunner::run(const FrameInput& frame_input, std::optional<Sample> depth) {
  move_to(frame_input);
  Frame result = run_stack(frame_input, {.depth = depth, .in_place = true});
  refuse_findings(stack_);
  return result;
}

void HeadlessRunner::run_into(const Frame& result, StreamHandle stream, const FrameInput& frame_input) {
  move_to(frame_input);
  processor_->process_into(result, stack_, frames_of(frame_input), {});
  Backend& backend = processor_->backend();
  backend.order(backend.stream(), stream);
  refuse_findings(stack_);
}

Frame HeadlessRunner::run_stack(const FrameInput& frame_input, const Outputs& requested) {
  if (!gl_) return processor_->process(stack_, frames_of(frame_input), requested);
  const std::vector<NamedFrame> frames = prepare(frame_input);
  if (frame_input.scene) return run_on_gl(scene_->textures(), frames, requested);
  GlTexture texture = to_texture(frames.at(0).frame);
  return run_on_gl({{std::string(source_name), &texture}}, std::span(frames).subspan(1), requested);
}

std::vector<NamedFrame> HeadlessRunner::frames_of(const FrameInput& frame_input) {
  std::vector<NamedFrame> frames = prepare(frame_input);
  if (!frame_input.scene) return frames;
  const std::vector<NamedFrame> drawn = scene_->read_back(stack_);
  frames.insert(frames.begin(), drawn.begin(), drawn.end());
  return frames;
}

std::vector<NamedFrame> HeadlessRunner::prepare(const FrameInput& frame_input) {
  std::vector<NamedFrame> frames = with_inputs(frame_input.frames);
  if (frame_input.scene || !scene_inputs_.empty()) need_gl();
  for (const auto& [name, size] : scene_inputs_) frames.push_back({name, scenes_.at(name, size, frame_input.time)});
  if (frame_input.scene) {
    if (!scene_ || scene_->size() != frame_input.scene) scene_ = std::make_unique<Scene>(*frame_input.scene);
    scene_->draw(frame_input.time);
  }
  return frames;
}

void HeadlessRunner::need_gl() {
  if (!context_) context_ = std::make_unique<HeadlessContext>();
}

std::vector<NamedFrame> HeadlessRunner::with_inputs(std::vector<NamedFrame> frames) const {
  for (const NamedFrame& input : inputs_) {
    if (std::ranges::count(frames, input.name, &NamedFrame::name) == 0) frames.push_back(input);
  }
  return frames;
}

Frame HeadlessRunner::run_on_gl(std::vector<GlInput> inputs, std::span<const NamedFrame> others,
                                const Outputs& requested) {
  buffers_.append(others, inputs);
  return gl_->processor().retrying([&] { return to_frame(gl_->run(gl_->plan(stack_, inputs, requested), inputs)); });
}

std::vector<std::string> notices_about(const SourceSpec& source, const Picture& picture, long long used) {
  std::vector<std::string> notices = picture.notes;
  const Parts& parts = picture.parts;
  if (parts.count > used && !source.name.options.contains("index")) {
    const std::string read = used == 1 ? fmt::format("({}) was", parts.name(0)) : fmt::format("{} were", used);
    notices.push_back(
        fmt::format("it holds {} pictures, and the first {} read; --index chooses another", parts.count, read));
  }
  for (std::string& notice : notices) notice = fmt::format("{}: {}", source.name.text, notice);
  return notices;
}

}  // namespace tt
