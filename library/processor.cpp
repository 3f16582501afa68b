#include <algorithm>

#include "engine/runtime/frame_runner.hpp"
#include "interop/adopted.hpp"
#include "interop/mapping.hpp"
#include "library/describer.hpp"
#include "library/stack_state.hpp"

namespace tt {
namespace {

Frame frame_of(const share::Pixels& pixels) {
  auto* const first = static_cast<unsigned char*>(pixels.first);
  if (const auto* const raw = std::get_if<RawLayout>(&pixels.layout)) return raw->frame(first);
  const auto& array = std::get<ArrayLayout>(pixels.layout);
  if (array.pictures().count() > 1) {
    throw UsageError("an array of shape ({}) holds {} pictures of at most four channels, and a stack takes one",
                     array.shape(), array.pictures().count());
  }
  return array.frame(first, 0);
}

ImageDesc tagged(ImageDesc desc, texeltap::Alpha alpha) {
  if (desc.format.channels % 2 == 0) desc.alpha = static_cast<Alpha>(alpha);
  return desc;
}

/// The frames of one call. A `cudaArray` has no address, so it goes through pooled memory.
class Call {
 public:
  /// With no back end, the frames only describe.
  Call(Backend* backend, int device) : backend_(backend), device_(device) {}

  Frame frame(const texeltap::Image& image, bool read = true) {
    share::Pixels pixels = texeltap::Describer::pixels_of(image);
    if (backend_ == nullptr) return frame_of(pixels);
    const std::optional<int> device = pixels.array != nullptr ? device_ : share::device_holding(pixels.first);
    if (device.value_or(device_) != device_)
      throw UsageError("an image lies on GPU {}, and this processor was made on {}", device.value_or(0),
                       device_ < 0 ? "the CPU" : fmt::format("GPU {}", device_));
    if (pixels.array != nullptr) stage(pixels, read);
    Frame made = frame_of(pixels);
    made.on_device = device.has_value();
    if (read && !device) backend_->finish();  // The caller's stream may still be filling it.
    return made;
  }

  /// Those that the caller gives, and then the stack's own.
  template <class StackState>
  void add_inputs(const StackState& stack, const texeltap::Options& options, std::vector<NamedFrame>& inputs) {
    const auto given = [&](const std::string& name) { return std::ranges::count(inputs, name, &NamedFrame::name) > 0; };
    for (const auto& [name, image] : options.inputs) {
      check_name(name);
      if (given(name)) throw UsageError("two inputs are called '{}'", name);
      inputs.push_back({name, frame(image), true});
    }
    for (const auto& [name, why] : stack.unreadable) {
      if (!given(name)) throw Error("{}", why);
    }
    for (const auto& [name, file] : stack.files) {
      if (!given(name)) inputs.push_back({name, file.second});
    }
  }

  void finish() const {
    if (written_ != nullptr) share::copy_to_array(result_.data, result_.pitch, written_, backend_->stream());
  }

 private:
  void stage(share::Pixels& pixels, bool read) {
    auto& layout = std::get<ArrayLayout>(pixels.layout);
    const Format format{std::array{Sample::u8, Sample::u16, Sample::f32}.at(size_of(layout.number) / 2),
                        static_cast<unsigned char>(layout.axes[2].size)};
    const ImageDesc desc{static_cast<int>(layout.axes[1].size), static_cast<int>(layout.axes[0].size), format};
    const ImageView view = staged_.emplace_back(backend_->acquire(desc, Backing::linear))->view;
    if (read) share::copy_from_array(pixels.array, view.data, view.pitch, backend_->stream());
    if (!read) std::tie(written_, result_) = std::tie(pixels.array, view);
    pixels.first = view.data;
    layout.axes[0].stride = view.pitch;
  }

  Backend* backend_;
  int device_;
  std::vector<std::shared_ptr<Image>> staged_;
  cudaArray* written_ = nullptr;
  ImageView result_;
};

/// Puts the back end's work in its place on the caller's stream, also if that work ends in an error.
class InTurn {
 public:
  InTurn(Backend& backend, StreamHandle stream) : backend_(backend), stream_(stream) {
    backend.order(stream, backend.stream());
  }
  InTurn(const InTurn&) = delete;
  InTurn& operator=(const InTurn&) = delete;
  ~InTurn() {
    try {
      backend_.order(backend_.stream(), stream_);
    } catch (const Error&) {
      return;  // It is a fault, which the caller's next CUDA call reports.
    }
  }

 private:
  Backend& backend_;
  StreamHandle stream_;
};

}  // namespace
}  // namespace tt

namespace texeltap {

struct GlImage::State {
  tt::Adopted adopted;
  Origin origin;
  int device;  ///< The one that can map it, or -1.
};

struct Processor::State {
  int device = tt::probe_cuda().usable ? tt::current_device() : -1;
  tt::FrameRunner runner{device >= 0 ? tt::make_cuda_backend() : tt::make_cpu_backend()};
  std::optional<bool> interop;

  GlImage adopt(const std::function<tt::Adopted()>& make, Origin origin) {
    return tt::at_boundary([&] {
      const auto place = tt::share::stay_on_device(device);
      tt::load_callers_gl();
      if (!interop) interop = device >= 0 && !tt::probe_interop();
      GlImage image;
      image.state_ = std::make_shared<GlImage::State>(GlImage::State{make(), origin, interop == true ? device : -1});
      return image;
    });
  }
};

Processor::Processor() : state_(tt::at_boundary([] { return std::make_unique<State>(); })) {}
Processor::Processor(Processor&&) noexcept = default;
Processor& Processor::operator=(Processor&&) noexcept = default;
Processor::~Processor() = default;

Shape Processor::describe(const Stack& stack, const Image& in, const Options& options) const {
  return tt::at_boundary([&] {
    tt::Call call(nullptr, state_->device);
    std::vector inputs{tt::NamedFrame{std::string(tt::source_name), call.frame(in)}};
    inputs[0].frame.desc = tt::tagged(inputs[0].frame.desc, options.alpha);
    call.add_inputs(*stack.state_, options, inputs);
    const tt::ImageDesc result = tt::FrameRunner::result_of(stack.state_->preset.stack, inputs);
    return Shape{result.width, result.height, result.format.channels, tt::name_of(result.format)};
  });
}

void Processor::run(const Stack& stack, const Image& in, const Image& out, const Options& options) {
  tt::at_boundary([&] {
    const auto place = tt::share::stay_on_device(state_->device);
    tt::Backend& backend = state_->runner.backend();
    const tt::InTurn turn(backend, options.stream);
    tt::Call call(&backend, state_->device);
    std::vector inputs{tt::NamedFrame{std::string(tt::source_name), call.frame(in), true}};
    inputs[0].frame.desc = tt::tagged(inputs[0].frame.desc, options.alpha);
    call.add_inputs(*stack.state_, options, inputs);
    state_->runner.run(stack.state_->preset.stack, inputs, call.frame(out, false), options.scratch_budget);
    call.finish();
  });
}

GlImage Processor::adopt_texture(unsigned texture, Origin origin) {
  return state_->adopt([&] { return tt::Adopted::texture(texture); }, origin);
}

GlImage Processor::adopt_attachment(unsigned framebuffer, unsigned attachment, Origin origin) {
  return state_->adopt([&] { return tt::Adopted::attachment(framebuffer, attachment); }, origin);
}

GlImage Processor::adopt_buffer(unsigned buffer, const Buffer& layout, Origin origin) {
  const auto make = [&] {
    tt::RawLayout raw = tt::raw_layout_of(layout);
    raw.offset =
        static_cast<long long>(std::min<std::uintptr_t>(reinterpret_cast<std::uintptr_t>(layout.data), 1LL << 50));
    return tt::Adopted::buffer(buffer, raw);
  };
  return state_->adopt(make, origin);
}

void Processor::run(const Stack& stack, const GlImage& image, const Options& options) {
  tt::at_boundary([&] {
    if (!image.state_) throw tt::UsageError("this GlImage was not made by an adopt call");
    const auto place = tt::share::stay_on_device(state_->device);
    tt::FrameRunner& runner = state_->runner;
    const tt::InTurn turn(runner.backend(), options.stream);
    tt::Call call(&runner.backend(), state_->device);
    std::vector inputs{tt::NamedFrame{std::string(tt::source_name), {}, true}};
    call.add_inputs(*stack.state_, options, inputs);
    const tt::Stack& stages = stack.state_->preset.stack;
    const bool bottom_up = image.state_->origin == Origin::bottom_left;
    const auto on_frame = [&](const tt::Frame& frame) {
      inputs[0].frame = bottom_up ? frame.flipped_y() : frame;
      inputs[0].frame.desc = tt::tagged(frame.desc, options.alpha);
      runner.run(stages, inputs, inputs[0].frame, options.scratch_budget);
    };
    const auto on_surface = [&](const tt::ImageView& view) {
      inputs[0].frame.desc = tt::tagged(view.desc, options.alpha);
      runner.run_on_surface(stages, inputs, view, bottom_up, options.scratch_budget);
    };
    tt::Adopted& adopted = image.state_->adopted;
    state_->device >= 0 && image.state_->device == state_->device
        ? adopted.change_on_gpu(runner.backend().stream(), on_frame, on_surface)
        : adopted.change_on_host(on_frame);
  });
}

}  // namespace texeltap
