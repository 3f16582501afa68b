#include "media/nvjpeg/decoder.hpp"

#include <condition_variable>

#include "media/nvjpeg/coder.hpp"

namespace tt {

class GpuJpegDecoder::Engines {
 public:
  explicit Engines(std::shared_ptr<nvjpegHandle> handle) : handle_(std::move(handle)) {}

  std::optional<Frame> decode(std::string_view file, const ImageDesc& desc) {
    Request request{reinterpret_cast<const unsigned char*>(std::data(file)), file.size()};
    if (!supports(request, desc)) return std::nullopt;
    std::unique_lock lock(mutex_);
    const std::shared_ptr<DevicePlanes> image = take_from(images_, desc);
    lock.unlock();
    image->resize(desc);
    request.planes = image->for_nvjpeg();
    if (!wait_for(request)) return std::nullopt;
    Frame frame = image->frame();
    frame.owner = image;
    return frame;
  }

 private:
  struct Request {
    const unsigned char* file;
    std::size_t size;
    nvjpegImage_t planes{};
    std::optional<bool> decoded;
  };

  /// A file that the engines refuse would fail its whole batch. They write the size that nvJPEG itself has parsed.
  bool supports(const Request& request, const ImageDesc& desc) const {
    const auto parsed = make_nvjpeg_object(TT_LATE(nvjpeg, nvjpegJpegStreamDestroy), [&](auto* made) {
      return TT_LATE(nvjpeg, nvjpegJpegStreamCreate)(handle_.get(), made);
    });
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegJpegStreamParseHeader)(handle_.get(), request.file, request.size, parsed.get()),
                 "parse a JPEG");
    int refused = 1;
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegDecodeBatchedSupported)(handle_.get(), parsed.get(), &refused), "check a JPEG");
    unsigned width = 0;
    unsigned height = 0;
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegJpegStreamGetFrameDimensions)(parsed.get(), &width, &height), "read a size");
    return refused == 0 && std::cmp_equal(width, desc.width) && std::cmp_equal(height, desc.height);
  }

  /// Whichever waiting thread finds the engines idle decodes all the requests.
  bool wait_for(Request& request) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(&request);
    batch_ended_.wait(lock, [&] { return request.decoded.has_value() || !busy_; });
    if (request.decoded) return *request.decoded;
    const std::vector<Request*> batch = std::exchange(waiting_, {});
    busy_ = true;
    lock.unlock();
    const bool decoded = decode_batch(batch);
    lock.lock();
    for (Request* const member : batch) member->decoded = decoded;
    busy_ = false;
    batch_ended_.notify_all();
    return decoded;
  }

  bool decode_batch(const std::vector<Request*>& batch) try {
    std::vector<const unsigned char*> files;
    std::vector<std::size_t> sizes;
    std::vector<nvjpegImage_t> planes;
    for (const Request* const request : batch) {
      files.push_back(request->file);
      sizes.push_back(request->size);
      planes.push_back(request->planes);
    }
    check_nvjpeg(TT_LATE(nvjpeg, nvjpegDecodeBatchedInitialize)(handle_.get(), state_.get(),
                                                                static_cast<int>(batch.size()), 1, NVJPEG_OUTPUT_RGB),
                 "start a batch");
    const nvjpegStatus_t status = TT_LATE(nvjpeg, nvjpegDecodeBatched)(handle_.get(), state_.get(), files.data(),
                                                                       sizes.data(), planes.data(), stream_.get());
    stream_.wait();  // A batch that failed may have queued work too.
    check_nvjpeg(status, "decode JPEGs");
    return true;
  } catch (const std::exception&) {
    return false;
  }

  std::shared_ptr<nvjpegHandle> handle_;
  QuietStream stream_;
  std::shared_ptr<nvjpegJpegState> state_ =
      make_nvjpeg_object(TT_LATE(nvjpeg, nvjpegJpegStateDestroy),
                         [this](auto* made) { return TT_LATE(nvjpeg, nvjpegJpegStateCreate)(handle_.get(), made); });

  std::mutex mutex_;  ///< Guards all that follows.
  std::condition_variable batch_ended_;
  std::vector<std::shared_ptr<DevicePlanes>> images_;
  std::vector<Request*> waiting_;
  bool busy_ = false;
};

bool GpuJpegDecoder::accepts(const ImageDesc& desc) try {
  if (!suits_nvjpeg(desc)) return false;
  std::call_once(opened_, [this] {
    if (auto handle = open_nvjpeg(NVJPEG_BACKEND_HARDWARE)) engines_ = std::make_shared<Engines>(std::move(handle));
  });
  return engines_ != nullptr;
} catch (const Error&) {
  return false;
}

std::optional<Frame> GpuJpegDecoder::decode(std::string_view file, const ImageDesc& desc) try {
  return engines_->decode(file, desc);
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace tt
