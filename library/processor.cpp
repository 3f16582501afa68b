#include <algorithm>
#include <climits>

#include "engine/runtime/batch_plan.hpp"
#include "engine/runtime/batch_runner.hpp"
#include "interop/adopted.hpp"
#include "interop/mapping.hpp"
#include "kernels/exact_integers.hpp"
#include "library/describer.hpp"
#include "library/stack_state.hpp"

namespace tt {
namespace {

Batch batch_of(const share::Pixels& pixels) {
  auto* const first = static_cast<unsigned char*>(pixels.first);
  const auto* const raw = std::get_if<RawLayout>(&pixels.layout);
  return raw != nullptr ? Batch{raw->frame(first)} : Batch::of(std::get<ArrayLayout>(pixels.layout), first);
}

ImageDesc tagged(ImageDesc desc, texeltap::Alpha alpha) {
  if (desc.format.channels % 2 == 0) desc.alpha = static_cast<Alpha>(alpha);
  desc.colour = plain_data;
  return desc;
}

/// The images of one call. A `cudaArray` has no address, so it goes through pooled memory on the back end's own stream.
class Call {
 public:
  /// With no back end, the images only describe.
  template <class StackState>
  Call(const std::shared_ptr<StackState>& stack, const texeltap::Options& options, Backend* backend, int device)
      : request{.stack = {stack, &stack->preset.stack},
                .budget = static_cast<long long>(std::min<std::size_t>(options.scratch_budget, LLONG_MAX)),
                .stream = options.stream},
        backend_(backend),
        device_(device),
        alpha_(options.alpha) {
    Batches& images = request.images;
    images.reserve(2 + options.inputs.size() + stack->files.size());
    images.push_back({std::string(source_name)});
    const auto given = [&](const std::string& name) { return std::ranges::count(images, name, &NamedBatch::name) > 0; };
    for (const auto& [name, image] : options.inputs) {
      check_name(name);
      if (given(name)) throw UsageError("two inputs are called '{}'", name);
      images.push_back({name, batch(image)});
    }
    for (const auto& [name, why] : stack->unreadable) {
      if (!given(name)) throw Error("{}", why);
    }
    for (const auto& [name, file] : stack->files) {
      if (!given(name)) images.push_back({name, {file.second}, false});
    }
  }

  BatchRunner::Call request;

  Batch batch(const texeltap::Image& image, bool read = true) {
    share::Pixels pixels = texeltap::Describer::pixels_of(image);
    if (pixels.encoding != NamedEncoding::unstated)
      throw UsageError("a stack takes its images as data; state an encoding with convert-color:assume=");
    if (backend_ == nullptr) return batch_of(pixels);
    const std::optional<int> device = pixels.array != nullptr ? device_ : texeltap::Describer::device_of(image);
    if (device.value_or(device_) != device_)
      throw UsageError("an image lies on GPU {}, and this processor was made on {}", device.value_or(0),
                       device_ < 0 ? "the CPU" : fmt::format("GPU {}", device_));
    if (pixels.array != nullptr) stage(pixels, read);
    if (const auto* const array = std::get_if<ArrayLayout>(&pixels.layout); array != nullptr && read)
      check_integers(*array, pixels.first, device.has_value());
    Batch made = batch_of(pixels);
    made.first.on_device = device.has_value();
    return made;
  }

  void set_source(Batch source) {
    source.first.desc = tagged(source.first.desc, alpha_);
    request.images[0].batch = std::move(source);
  }

  void add_result(Batch result) { request.images.push_back({"the result", std::move(result)}); }

  /// From here on, work goes to the back end's own stream, in its turn on the caller's.
  void use_own_stream() {
    if (!turn_) turn_.emplace(*backend_, std::exchange(request.stream, backend_->stream()));
  }

  void finish() const {
    if (written_ != nullptr) share::copy_to_array(result_.data, result_.pitch, written_, backend_->stream());
  }

 private:
  void check_integers(const ArrayLayout& array, const void* first, bool on_device) const {
    if (!is_wide_integer(array.number)) return;
    if (backend_->is_capturing(request.stream))
      throw UsageError(
          "a run on integers of 32 or 64 bits cannot be captured, as it first checks that f32 holds them; convert them "
          "to float32");
    if (!on_device) {  // The caller's stream may still be filling it.
      backend_->order(request.stream, backend_->stream());
      backend_->finish();
    }
    if (on_device ? cuda::rounds_integers_on_device(array, first, request.stream) : rounds_integers(array, first)) {
      throw UsageError(
          "an array of shape ({}) holds integers beyond 2^24 that f32 would change, and filters work in f32; "
          "to accept that, convert it to float32",
          array.shape());
    }
  }

  void stage(share::Pixels& pixels, bool read) {
    use_own_stream();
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
  texeltap::Alpha alpha_;
  std::optional<InTurn> turn_;
  std::vector<std::shared_ptr<Image>> staged_;
  cudaArray* written_ = nullptr;
  ImageView result_;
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
  tt::BatchRunner runner{device >= 0 ? tt::make_cuda_backend() : tt::make_cpu_backend()};
  std::optional<bool> interop;

  tt::Backend* backend() { return &runner.frames().backend(); }

  void advance_time() {
    tt::Time& time = runner.frames().time;
    time = {time.seconds + 1.0F / 60, time.frame + 1};
  }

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
    tt::Call call(stack.state_, options, nullptr, state_->device);
    call.set_source(call.batch(in));
    const auto [desc, channels] = tt::result_shape(*call.request.stack, call.request.images);
    return Shape{desc.width, desc.height, static_cast<int>(channels), tt::name_of(desc.format)};
  });
}

void Processor::prepare(const Stack& stack, const Image& in, const Image& out, const Options& options) {
  tt::at_boundary([&] {
    const auto place = tt::share::stay_on_device(state_->device);
    tt::Call call(stack.state_, options, state_->backend(), state_->device);
    call.set_source(call.batch(in));
    call.add_result(call.batch(out, false));
    state_->runner.prepare(call.request);
  });
}

void Processor::run(const Stack& stack, const Image& in, const Image& out, const Options& options) {
  tt::at_boundary([&] {
    const auto place = tt::share::stay_on_device(state_->device);
    tt::Call call(stack.state_, options, state_->backend(), state_->device);
    call.set_source(call.batch(in));
    call.add_result(call.batch(out, false));
    state_->runner.run(call.request);
    call.finish();
    state_->advance_time();
  });
}

void Processor::set_time(double seconds, int frame) {
  state_->runner.frames().time = {static_cast<float>(seconds), frame};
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
    tt::Call call(stack.state_, options, state_->backend(), state_->device);
    call.use_own_stream();
    const bool bottom_up = image.state_->origin == Origin::bottom_left;
    const auto on_frame = [&](const tt::Frame& frame) {
      const tt::Batch both{bottom_up ? frame.flipped_y() : frame};
      call.set_source(both);
      call.add_result(both);
      state_->runner.run(call.request);
    };
    const auto on_surface = [&](const tt::ImageView& view) {
      call.set_source({tt::Frame{.desc = view.desc, .on_device = true}});
      state_->runner.run_on_surface(call.request, view, bottom_up);
    };
    tt::Adopted& adopted = image.state_->adopted;
    state_->device >= 0 && image.state_->device == state_->device
        ? adopted.change_on_gpu(state_->backend()->stream(), on_frame, on_surface)
        : adopted.change_on_host(on_frame);
    state_->advance_time();
  });
}

}  // namespace texeltap
