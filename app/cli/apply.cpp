#include "app/cli/commands.hpp"
#include "app/cli/outputs.hpp"
#include "app/viewer/scene.hpp"
#include "core/error.hpp"
#include "engine/expand.hpp"
#include "engine/gl_processor.hpp"
#include "interop/headless_context.hpp"
#include "interop/mapping.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

/// Runs the stack on one source after another, with a GL context only where the mode or the source needs one.
class Applier {
 public:
  explicit Applier(const Arguments& arguments) : arguments_(arguments) {
    for (const auto& [name, source] : arguments.preset.needed_inputs())
      inputs_.push_back({name, SourceSpec::parse(source).load()});
    const CudaStatus cuda = arguments.mode == Mode::cpu ? CudaStatus{} : probe_cuda();
    // With no window there is nothing to gain from GL, so the best mode is plain CUDA.
    const auto asked = !arguments.mode && cuda.usable ? Mode::cuda_copy : arguments.mode;
    const ModeChoice choice = choose_mode(asked, cuda, [&] {
      need_gl();
      return probe_interop();
    });
    notice_ = choice.notice();
    if (choice.mode == Mode::cuda_interop) {
      gl_ = std::make_unique<GlProcessor>();
      buffers_.resize(inputs_.size());
      for (std::size_t i = 0; i < inputs_.size(); ++i) fit(buffers_[i], inputs_[i].frame.desc).write(inputs_[i].frame);
    } else {
      processor_ = std::make_unique<Processor>(make_backend(choice.mode));
    }
  }

  void write(const Output& output) {
    const FileType type = file_type_for(output.path);
    const bool scene = output.source.kind == SourceSpec::Kind::scene;
    const Frame still = scene ? Frame{} : output.source.load();
    // A picture file is rounded by its encoder, which has to apply the sRGB curve first.
    const bool encoder_rounds = type != FileType::npy && (arguments_.depth || (!scene && gives_linear(still)));
    const Wants wants{.depth = encoder_rounds ? Sample::f32 : arguments_.depth, .in_place = true};
    const Frame result = scene ? process_scene(output, wants) : process_still(still, wants);
    const Encoded encoded = encode_image(
        result, type, {.depth = arguments_.depth.value_or(scene ? Sample::f16 : still.desc.format.sample)});
    write_file(output.path, encoded.bytes);
    if (!notice_.empty()) report(std::exchange(notice_, {}));
    for (const std::string& loss : encoded.losses) report(fmt::format("{}: {}", output.path.string(), loss));
  }

 private:
  void need_gl() {
    if (!context_) context_ = std::make_unique<HeadlessContext>();
  }

  const Stack& stack() const { return arguments_.preset.stack; }

  bool gives_linear(const Frame& source) const {
    std::vector<InputDesc> descs{{std::string(source_name), source.desc}};
    for (const NamedFrame& input : inputs_) descs.push_back({input.name, input.frame.desc});
    const Expansion expansion = expand(stack(), descs, Wants{}.edited_stage);
    return expansion.list.desc(expansion.last_image).linear;
  }

  Frame process_on_gl(std::vector<GlInput> inputs, const Wants& wants) {
    for (std::size_t i = 0; i < inputs_.size(); ++i) inputs.push_back({inputs_[i].name, buffers_[i].get()});
    return to_frame(gl_->run(gl_->plan(stack(), inputs, wants), inputs));
  }

  Frame process_frames(std::vector<NamedFrame> frames, const Wants& wants) {
    frames.insert(frames.end(), inputs_.begin(), inputs_.end());
    return processor_->process(stack(), frames, wants);
  }

  Frame process_still(const Frame& frame, const Wants& wants) {
    if (!gl_) return process_frames({{std::string(source_name), frame}}, wants);
    GlTexture texture = to_texture(frame);
    return process_on_gl({{std::string(source_name), &texture}}, wants);
  }

  Frame process_scene(const Output& output, const Wants& wants) {
    need_gl();
    if (!scene_ || scene_->size() != output.source.size) scene_ = std::make_unique<Scene>(output.source.size);
    scene_->draw(output.frame / Scene::frame_rate);
    return gl_ ? process_on_gl(scene_->textures(), wants) : process_frames(scene_->read_back(stack()), wants);
  }

  const Arguments& arguments_;
  std::vector<NamedFrame> inputs_;
  std::string notice_;
  std::unique_ptr<HeadlessContext> context_;  // Before all that lives in it.
  std::unique_ptr<Processor> processor_;
  std::unique_ptr<GlProcessor> gl_;
  std::vector<std::unique_ptr<PixelBuffer>> buffers_;
  std::unique_ptr<Scene> scene_;
};

}  // namespace

int run_apply(const Arguments& arguments) {
  const std::vector<Output> outputs = list_outputs(arguments);
  Applier applier(arguments);
  if (std::error_code error;
      arguments.output.ends_with('/') && !std::filesystem::create_directories(arguments.output, error) && error) {
    throw Error("cannot make the folder {}: {}", arguments.output, error.message());
  }
  int status = 0;
  for (const Output& output : outputs) {
    try {
      applier.write(output);
    } catch (const Error& error) {
      if (arguments.sources.size() == 1) throw;
      report(fmt::format("skipped {}: {}", output.source.label(), error.what()));
      status = 1;
    }
  }
  return status;
}

}  // namespace tt
