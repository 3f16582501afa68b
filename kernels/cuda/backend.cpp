#include <algorithm>

#include "core/cuda/owners.hpp"
#include "core/cuda/pinned_pool.hpp"
#include "kernels/cuda/callers_stream.hpp"
#include "kernels/cuda/copies.hpp"
#include "kernels/cuda/launcher.hpp"

namespace tt {
namespace {

using cuda::check;

struct DeviceImage final : Image {
  DeviceImage(const ImageDesc& desc, Backing backing) {
    constexpr long long alignment = 256;
    view = {.desc = desc, .pitch = (desc.row_size() + alignment - 1) / alignment * alignment};
    if (is_array(backing, desc.format)) {
      array = cuda::allocate_array(desc);
      texture = cuda::make_texture(array.get(), desc.format, cuda::Fetch::scaled);
      surface = cuda::make_surface(array.get());
    } else {
      memory = cuda::allocate_device(view.pitch * desc.height);
      view.data = static_cast<unsigned char*>(memory.get());
      texture = cuda::make_texture(view, cuda::Fetch::scaled);
    }
    view.texture = texture.get();
    view.surface = surface.get();
  }
  explicit DeviceImage(const ImageView& lent) : texture(cuda::make_texture(lent, cuda::Fetch::scaled)) {
    view = lent;
    view.texture = texture.get();
  }
  cuda::DeviceMemory memory;
  cuda::Array array;
  cuda::TextureObject texture;
  cuda::SurfaceObject surface;
};

class EventStopwatch final : public Stopwatch {
 public:
  explicit EventStopwatch(cudaStream_t stream) : stream_(stream) {}

  void mark(std::size_t number) override {
    while (events_.size() <= number) events_.push_back(cuda::make_event());
    check(cudaEventRecord(events_[number].get(), stream_), "record an event");
  }

  bool reached(std::size_t number) const override {
    const cudaError_t state = cudaEventQuery(events_.at(number).get());
    if (state != cudaErrorNotReady) check(state, "run a filter");
    return state == cudaSuccess;
  }

  float microseconds(std::size_t number) const override {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, events_.at(number - 1).get(), events_.at(number).get()), "time a pass");
    return milliseconds * 1000;
  }

 private:
  cudaStream_t stream_;
  std::vector<cuda::Event> events_;
};

class CudaBackend final : public Backend {
 public:
  ~CudaBackend() override { cudaStreamSynchronize(stream()); }

  Target target() const override { return target_; }

  void run(const Launch& launch, std::span<const ImageView> images, const std::stop_token& /*stop*/) override {
    const StreamHandle queue = callers_stream_.value_or(stream());
    if (launch.host_call != nullptr) {
      launch.host_call(launch, images, queue);
    } else if (launch.function != nullptr) {
      launcher_.launch(launch, images, queue);
    } else {
      cuda::run_user_kernel(launch, images, *this);
    }
  }

  const void* load(const std::string& code, const std::string& entry_point) const override {
    return cuda::load_generated(code, entry_point);
  }

  unsigned char* enter_stream(StreamHandle stream, long long scratch_bytes,
                              std::span<const std::shared_ptr<Image>> images) override {
    unsigned char* const scratch = callers_.enter(stream, scratch_bytes, images);
    callers_stream_ = stream;
    return scratch;
  }

  void leave_stream() noexcept override { callers_.leave(std::exchange(callers_stream_, {}).value_or(nullptr)); }
  bool is_capturing(StreamHandle stream) const override { return cuda::is_capturing(stream); }

  std::shared_ptr<Image> upload(const Frame& frame) override {
    auto image = acquire(frame.desc);
    if (frame.on_device) {
      unpack(frame, image->view);
    } else if (const auto view = frame.as_view(); view && frame.owner && cuda::is_pinned(view->data)) {
      copy(*view, *image, cudaMemcpyHostToDevice);
      hold_until_done(frame.owner);
    } else {
      const Frame staged = allocate_frame(frame.desc);
      tt::unpack(frame, staged.view());
      copy(staged.view(), *image, cudaMemcpyHostToDevice);
      finish();
    }
    return image;
  }

  Frame allocate_frame(const ImageDesc& desc) override { return pinned_.allocate(desc); }

  void unpack(const Frame& frame, const ImageView& to) override {
    cuda::unpack_on_device(frame, to, stream());
    hold_until_done(frame.owner);
  }

  void pack(const std::shared_ptr<Image>& from, int top, const Frame& to) override {
    to.on_device ? cuda::pack_on_device(from->view, top, to, stream())
                 : tt::pack(download(from).rows(top, to.desc.height).view(), to);
  }

  std::shared_ptr<Image> borrow(const Frame& frame) override {
    Frame layout = frame;
    layout.on_device = false;
    const std::optional<ImageView> view = frame.on_device ? layout.as_view() : std::nullopt;
    if (!view || view->pitch < view->desc.row_size() || !cuda::suits_texture(*view)) return nullptr;
    // Its texture object must outlast the passes that are queued before the caller lets go.
    const auto image = std::make_shared<DeviceImage>(*view);
    return {image.get(), [this, image](Image* /*borrowed*/) { hold_until_done(image); }};
  }

  void order(StreamHandle earlier, StreamHandle later) override {
    check(cudaEventRecord(ordering_.get(), earlier), "record an event");
    check(cudaStreamWaitEvent(later, ordering_.get()), "order two streams");
  }

  Frame download(const std::shared_ptr<Image>& image) override {
    Frame frame = allocate_frame(image->view.desc);
    copy(frame.view(), *image, cudaMemcpyDeviceToHost);
    finish();
    return frame;
  }

  std::shared_ptr<void> allocate_host(std::size_t bytes) override {
    const auto memory = std::make_shared<cuda::PinnedMemory>(cuda::allocate_pinned(bytes));
    return {memory, memory->get()};
  }

  void fetch_row(const ImageView& image, void* to) override { cuda::fetch_words(image, to, stream()); }

  void finish() override {
    check(cudaStreamSynchronize(stream()), "run a filter");
    callers_.finish();
  }

  std::unique_ptr<Stopwatch> make_stopwatch() override { return std::make_unique<EventStopwatch>(stream()); }
  StreamHandle stream() const override { return stream_.get(); }

 private:
  struct PendingRead {
    std::shared_ptr<const void> owner;
    cuda::Event done;
  };

  std::shared_ptr<Image> allocate(const ImageDesc& desc, Backing backing) override {
    auto image = std::make_shared<DeviceImage>(desc, backing);
    // Kernels read whole words at the end of a row. A single row may be a measure's struct, with padding of its own.
    const ImageView& view = image->view;
    const long long kept = desc.height == 1 ? 0 : desc.row_size();
    if (view.data != nullptr && view.pitch > kept)
      check(cudaMemset2DAsync(view.data + kept, view.pitch, 0, view.pitch - kept, desc.height, stream()),
            "clear padding");
    return image;
  }

  /// Keeps memory from being freed or used again while a kernel that has been queued may still be reading it.
  void hold_until_done(const std::shared_ptr<const void>& owner) override {
    if (!owner) return;
    for (PendingRead& reading : readings_) {
      if (reading.owner && cudaEventQuery(reading.done.get()) != cudaErrorNotReady) reading.owner.reset();
    }
    auto free = std::ranges::find(readings_, nullptr, &PendingRead::owner);
    if (free == readings_.end()) free = readings_.emplace(free);
    free->owner = owner;
    if (!free->done) cudaEventCreateWithFlags(free->done.out(), cudaEventDisableTiming);
    cudaEventRecord(free->done.get(), stream());  // A failure is a fault, which the stream's next call reports.
  }

  /// Only queues the copy.
  void copy(const ImageView& host, const Image& image, cudaMemcpyKind direction) const {
    const auto& device = static_cast<const DeviceImage&>(image);
    const auto pitched = [](const ImageView& view) {
      return cudaPitchedPtr{view.data, static_cast<std::size_t>(view.data != nullptr ? view.pitch : 0), 0,
                            static_cast<std::size_t>(view.desc.height)};
    };
    cudaMemcpy3DParms what{};
    what.srcPtr = pitched(host);
    what.dstPtr = pitched(device.view);
    what.dstArray = device.array.get();
    if (direction == cudaMemcpyDeviceToHost) {
      std::swap(what.srcPtr, what.dstPtr);
      std::swap(what.srcArray, what.dstArray);
    }
    // An array's width counts pixels, and any other bytes.
    what.extent = {static_cast<std::size_t>(device.array ? host.desc.width : host.desc.row_size()),
                   static_cast<std::size_t>(host.desc.height), 1};
    what.kind = direction;
    check(cudaMemcpy3DAsync(&what, stream()), "copy an image");
  }

  cuda::Stream stream_ = cuda::make_stream();
  const Target target_{10 * cuda::device_attribute(cudaDevAttrComputeCapabilityMajor) +
                           cuda::device_attribute(cudaDevAttrComputeCapabilityMinor),
                       cuda::device_attribute(cudaDevAttrMultiProcessorCount)};
  cuda::Launcher launcher_;
  cuda::CallersStreams callers_;
  std::optional<StreamHandle> callers_stream_;
  cuda::Event ordering_ = cuda::make_event(cudaEventDisableTiming);
  cuda::PinnedPool pinned_;
  std::vector<PendingRead> readings_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend() { return std::make_unique<CudaBackend>(); }

}  // namespace tt
