#include "interop/mapping.hpp"

#include <cuda_gl_interop.h>

#include <algorithm>

#include "core/cuda/owners.hpp"
#include "core/cuda/trace.hpp"
#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "interop/headless_context.hpp"

namespace tt {

using cuda::check;

/// A GL object as CUDA knows it, and the texture and surface objects over the place where it was last mapped.
class Registration {
 public:
  explicit Registration(const GlImage& image) {
    // Never WriteDiscard, which would corrupt work in place.
    check(image.is_texture()
              ? cudaGraphicsGLRegisterImage(resource_.out(), image.name(), GL_TEXTURE_2D,
                                            cudaGraphicsRegisterFlagsSurfaceLoadStore)
              : cudaGraphicsGLRegisterBuffer(resource_.out(), image.name(), cudaGraphicsRegisterFlagsNone),
          "register a GL object");
  }

  ~Registration() {
    if (released_) cudaEventSynchronize(released_.get());  // Kernels may still be using the objects below.
  }

  cudaGraphicsResource* resource() const { return resource_.get(); }

  void note_map(cudaStream_t stream) { stream_ = stream; }
  void note_release(cudaStream_t stream) noexcept { cudaEventRecord(released_.get(), stream); }

  /// Of a buffer.
  unsigned char* memory() const {
    void* data = nullptr;
    std::size_t size = 0;
    check(cudaGraphicsResourceGetMappedPointer(&data, &size, resource()), "find a mapped GL object");
    mark_initialised(data, size, stream_);  // GL wrote it.
    return static_cast<unsigned char*>(data);
  }

  /// The place may differ at each map, so it is asked for every time. Objects are made again only if it does.
  ImageView view(const GlImage& image) {
    cudaArray_t array = nullptr;
    if (image.is_texture())
      check(cudaGraphicsSubResourceGetMappedArray(&array, resource(), 0, 0), "find a mapped GL object");
    unsigned char* const data = image.is_texture() ? nullptr : memory();
    ImageView view{image.desc(), data, image.is_texture() ? 0 : image.pitch()};
    if (array != array_ || data != data_) {
      check(cudaEventSynchronize(released_.get()), "finish a frame");
      unscaled_.reset();
      scaled_ = make_texture(array, view, cuda::Fetch::scaled);
      if (array != nullptr) surface_ = cuda::make_surface(array);
      array_ = array;
      data_ = data;
    }
    view.texture = scaled_.get();
    view.surface = surface_.get();
    return view;
  }

  cudaTextureObject_t unscaled_texture(const GlImage& image) {
    const ImageView place = view(image);
    if (!unscaled_) unscaled_ = make_texture(array_, place, cuda::Fetch::stored);
    return unscaled_.get();
  }

 private:
  static cuda::TextureObject make_texture(cudaArray_t array, const ImageView& view, cuda::Fetch fetch) {
    return array != nullptr ? cuda::make_texture(array, view.desc.format, fetch) : cuda::make_texture(view, fetch);
  }

  Handle<cudaGraphicsResource*, cudaGraphicsUnregisterResource> resource_;
  cuda::Event released_ = cuda::make_event(cudaEventDisableTiming);
  cudaStream_t stream_ = nullptr;
  cudaArray_t array_ = nullptr;
  void* data_ = nullptr;
  cuda::TextureObject scaled_;
  cuda::TextureObject unscaled_;
  cuda::SurfaceObject surface_;
};

Mapping::Mapping(std::span<GlImage* const> images, StreamHandle stream) : stream_(stream) {
  for (GlImage* const image : images) {
    if (!image->registration_) image->registration_ = std::make_shared<Registration>(*image);
    if (holds(*image)) continue;
    if (count_ == capacity) throw Error("one frame can use at most {} GL images", capacity);
    image->registration_->note_map(stream);
    registrations_.at(count_) = image->registration_.get();
    resources_.at(count_++) = image->registration_->resource();
  }
  if (count_ > 0)
    check(cudaGraphicsMapResources(static_cast<int>(count_), resources_.data(), stream), "map GL objects");
}

Mapping::~Mapping() {
  for (Registration* const registration : std::span(registrations_).first(count_)) registration->note_release(stream_);
  // A failure here is a kernel's fault, which the stream's next call reports.
  if (count_ > 0) cudaGraphicsUnmapResources(static_cast<int>(count_), resources_.data(), stream_);
}

bool Mapping::holds(const GlImage& image) const {
  return std::ranges::count(std::span(registrations_).first(count_), image.registration_.get()) > 0;
}

ImageView Mapping::view(const GlImage& image) const {
  if (!holds(image)) throw Error("a {} GL object was used that this frame did not map", name_of(image.desc()));
  return image.registration_->view(image);
}

unsigned char* Mapping::memory(const PixelBuffer& buffer) const {
  if (!holds(buffer)) throw Error("a GL buffer was used that this frame did not map");
  return buffer.registration_->memory();
}

ImageView Mapping::checked(const GlImage& image, Format asked) const {
  if (!asked.stored_like(image.desc().format)) {
    throw Error("a view of {} was asked of a GL object that holds {}", name_of(asked), name_of(image.desc().format));
  }
  return view(image);
}

unsigned long long Mapping::unscaled_texture(const GlImage& image) {
  return image.registration_->unscaled_texture(image);
}

namespace {

const char* interop_remedy() {
  if (gl_version().find("NVIDIA") != std::string::npos)
    return "set CUDA_VISIBLE_DEVICES to the GPU that draws the window";
  if (HeadlessContext::is_current()) {
    return "install NVIDIA's EGL (libegl-nvidia0 or libnvidia-gl), or start the container with "
           "NVIDIA_DRIVER_CAPABILITIES=all; a MIG slice has no OpenGL";
  }
  return "on a laptop with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia; WSL2 and most "
         "remote desktops have no interop";
}

}  // namespace

std::optional<SetupError> probe_interop() {
  try {
    const ImageDesc desc{.width = 16, .height = 16};
    GlTexture texture(desc);
    PixelBuffer buffer(desc);
    const std::array<GlImage*, 2> images{&texture, &buffer};
    const Mapping mapping(images, cudaStreamPerThread);
    for (const GlImage* const image : images) mapping.view(*image);
    return std::nullopt;
  } catch (const Error& error) {
    return SetupError{fmt::format("OpenGL runs on {}, and {}", gl_renderer(), error.what()), interop_remedy()};
  }
}

}  // namespace tt
