// The Fourier transform, by KISS FFT.
#include <algorithm>
#include <bit>
#include <complex>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <vector>

#include "kernels/cpu/kernels.hpp"
#include "kernels/cpu/rows.hpp"

namespace tt::cpu {
namespace {

using Complex = std::complex<double>;
static_assert(sizeof(Complex) == sizeof(Rgba));

/// KISS FFT's time grows with the square of a prime factor, and it has scratch of its own for those over 5.
bool has_only_small_factors(int length) {
  for (const int factor : {2, 3, 5}) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

/// Transforms lines of one length, on any number of threads. Awkward lengths go by Bluestein's method, which writes the
/// transform as a convolution with a chirp, at a power of two.
class LineTransform {
 public:
  explicit LineTransform(int length)
      : length_(length),
        padded_(length > 1 && has_only_small_factors(length) ? length : static_cast<int>(std::bit_ceil(2U * length))),
        fft_(padded_, false) {
    if (padded_ == length) return;
    std::vector<Complex> kernel(padded_);
    chirp_.resize(length);
    for (int i = 0; i < length; ++i) {
      chirp_[i] = std::polar(1.0, -std::numbers::pi * static_cast<double>(1LL * i * i % (2 * length)) / length);
      kernel[i] = kernel[(padded_ - i) % padded_] = std::conj(chirp_[i]) / static_cast<double>(padded_);
    }
    response_.resize(padded_);
    fft_.transform(kernel.data(), response_.data());
  }

  std::size_t buffer_size() const { return 2 * static_cast<std::size_t>(padded_); }

  /// Reads `sample(i)`, and returns the transform, which lies in `buffer`.
  const Complex* operator()(std::span<Rgba> buffer, const auto& sample) const {
    auto* const in = reinterpret_cast<Complex*>(buffer.data());
    Complex* const out = in + padded_;
    for (int i = 0; i < length_; ++i) in[i] = chirp_.empty() ? sample(i) : sample(i) * chirp_[i];
    std::fill(in + length_, out, Complex());
    fft_.transform(in, out);
    if (chirp_.empty()) return out;
    // The inverse transform is the conjugate of that of the conjugate.
    for (int i = 0; i < padded_; ++i) in[i] = std::conj(out[i] * response_[i]);
    fft_.transform(in, out);
    for (int i = 0; i < length_; ++i) out[i] = std::conj(out[i]) * chirp_[i];
    return out;
  }

 private:
  int length_;
  int padded_;
  kissfft<double> fft_;
  std::vector<Complex> chirp_;
  std::vector<Complex> response_;
};

void transform(const BoundLaunch& launch) {
  const ImageView& in = launch.source().view;
  const auto spectrum_row = [&](int y) { return launch.out.view.row<std::complex<float>>(y); };
  const int frequencies = launch.out.view.desc.width / 2;
  const LineTransform of_rows(in.desc.width);
  in_parallel(launch, in.desc.height, of_rows.buffer_size(), [&](int y, std::span<Rgba> buffer) {
    const Complex* const row = of_rows(buffer, [&](int x) { return Complex(in.row<float>(y)[x]); });
    for (int x = 0; x < frequencies; ++x) spectrum_row(y)[x] = row[x];
  });
  const LineTransform of_columns(in.desc.height);
  in_parallel(launch, frequencies, of_columns.buffer_size(), [&](int x, std::span<Rgba> buffer) {
    const Complex* const column = of_columns(buffer, [&](int y) { return Complex(spectrum_row(y)[x]); });
    for (int y = 0; y < in.desc.height; ++y) spectrum_row(y)[x] = column[y];
  });
}

}  // namespace

const Kernel fourier_lines{"fourier_lines", is<FourierTransform>, transform, true};

}  // namespace tt::cpu
