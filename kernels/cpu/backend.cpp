#include <array>
#include <chrono>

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

  std::span<const TunedKernel> tuned_kernels() const override {
    static const std::array table{cpu::pointwise_rows,       cpu::blur_tiles,     cpu::box_lines,
                                  cpu::dilate_lines,         cpu::erode_lines,    cpu::median_ranks,
                                  cpu::bilateral_tiles,      cpu::convolve_tiles, cpu::nlm_tiles,
                                  cpu::tone_counts,          cpu::edge_flood,     cpu::value_reduction,
                                  cpu::difference_reduction, cpu::ssim_reduction, cpu::ssim_moments,
                                  cpu::value_counts,         cpu::user_rows};
    return table;
  }

  void run_untuned(const Launch& launch) override { cpu::run_reference(launch); }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace tt
