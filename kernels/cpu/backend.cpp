#include <chrono>

#include "kernels/backend.hpp"
#include "kernels/cpu/kernels.hpp"

namespace tt {
namespace {

struct HostImage final : Image {
  explicit HostImage(Frame pixels) : frame(std::move(pixels)) { view = frame.view(); }
  Frame frame;
};

class HostStopwatch final : public Stopwatch {
 public:
  void mark(std::size_t number) override {
    marks_.resize(number + 1);
    marks_[number] = std::chrono::steady_clock::now();
  }
  bool reached(std::size_t /*number*/) const override { return true; }
  float microseconds(std::size_t number) const override {
    return std::chrono::duration<float, std::micro>(marks_.at(number) - marks_.at(number - 1)).count();
  }

 private:
  std::vector<std::chrono::steady_clock::time_point> marks_;
};

class CpuBackend final : public Backend {
 public:
  Target target() const override { return {}; }
  void run(const Launch& launch, std::span<const ImageView> images, const std::stop_token& stop) override {
    static_cast<const cpu::Kernel*>(launch.function)->run({launch, images, time, stop});
  }
  std::shared_ptr<Image> upload(const Frame& frame) override { return std::make_shared<HostImage>(unpacked(frame)); }
  void unpack(const Frame& frame, const ImageView& to) override { tt::unpack(frame, to); }
  void pack(const std::shared_ptr<Image>& from, int top, const Frame& to) override {
    tt::pack(from->view.part(0, top, to.desc.width, to.desc.height), to);
  }
  std::shared_ptr<Image> borrow(const Frame& frame) override {
    return frame.as_view() ? std::make_shared<HostImage>(frame) : nullptr;
  }
  Frame download(const std::shared_ptr<Image>& image) override { return Frame::over(image->view, image); }
  std::shared_ptr<void> allocate_host(std::size_t bytes) override { return std::make_shared<char[]>(bytes); }
  void fetch_row(const ImageView& image, void* to) override { std::memcpy(to, image.data, image.desc.row_size()); }
  void finish() override {}
  std::unique_ptr<Stopwatch> make_stopwatch() override { return std::make_unique<HostStopwatch>(); }
  StreamHandle stream() const override { return nullptr; }

 private:
  std::shared_ptr<Image> allocate(const ImageDesc& desc, Backing /*backing*/) override {
    return std::make_shared<HostImage>(Frame::allocate(desc));
  }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace tt
