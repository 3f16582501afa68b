// The codes and their limits are those of ITU-T T.81, annexes C and F.
#include "media/codecs/jpeg/scan_check.hpp"

#include <cstdio>  // jpeglib.h needs FILE.
// clang-format off
#include <jpeglib.h>
// clang-format on

#include <endian.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

namespace tt {
namespace {

/// The effect of one Huffman code and the magnitude bits after it.
struct HuffmanStep {
  /// Both are beyond the longest run, so that either ends the loop over a block, and they can be told apart after it.
  static constexpr int end_of_block = 128;
  static constexpr int invalid = 255;

  std::uint8_t bits = 0;
  std::uint8_t coefficients = invalid;
  std::uint8_t code_bits = 0;  ///< Those of `bits` that are the code.
};

HuffmanStep step_of(int code_bits, int magnitude_bits, int coefficients) {
  return {static_cast<std::uint8_t>(code_bits + magnitude_bits), static_cast<std::uint8_t>(coefficients),
          static_cast<std::uint8_t>(code_bits)};
}

HuffmanStep dc_step(int length, int symbol) { return symbol > 11 ? HuffmanStep{} : step_of(length, symbol, 1); }

HuffmanStep ac_step(int length, int symbol) {
  const int zeros = symbol / 16;
  const int size = symbol % 16;
  if (size > 10 || (size == 0 && zeros != 0 && zeros != 15)) return {};
  return step_of(length, size, symbol == 0 ? HuffmanStep::end_of_block : zeros + 1);
}

/// Maps the next bits of a scan to a step. With a missing or illegal table, every step is invalid.
class StepTable {
 public:
  StepTable(const JHUFF_TBL* table, HuffmanStep (*meaning)(int length, int symbol)) {
    if (table == nullptr) return;
    unsigned end = 0;
    for (int length = 1; length <= longest; ++length) {
      for (int i = 0; i < table->bits[length] && codes_.size() < std::size(table->huffval); ++i)
        codes_.push_back({end += 1U << (longest - length), meaning(length, table->huffval[codes_.size()])});
    }
    const bool has_all_ones = end >= 1U << longest;
    if (has_all_ones || std::ranges::any_of(codes_, [](const Code& code) { return code.step.bits == 0; }))
      codes_.clear();
    std::size_t filled = 0;
    for (const Code& code : codes_) {
      const std::size_t next = code.end >> (longest - short_length);
      if (next == filled) break;  // It is a long code, as all the later ones are.
      for (; filled < next; ++filled) short_codes_.at(filled) = code.step;
    }
  }

  /// `window` has the next bit as its highest.
  HuffmanStep find(std::uint64_t window) const {
    const HuffmanStep step = short_codes_[window >> (64 - short_length)];
    if (step.bits != 0) [[likely]]
      return step;
    const auto found = std::ranges::upper_bound(codes_, window >> (64 - longest), {}, &Code::end);
    return found == codes_.end() ? HuffmanStep{} : found->step;
  }

 private:
  static constexpr int longest = 16;
  static constexpr int short_length = 11;

  struct Code {
    unsigned end;  ///< The first 16-bit pattern after those that start with this code.
    HuffmanStep step;
  };

  std::vector<Code> codes_;
  std::array<HuffmanStep, 1 << short_length> short_codes_;
};

/// Takes several short AC codes in one step, as each lookup must wait for the one before.
class StrideTable {
 public:
  struct Stride {
    HuffmanStep step;
    std::uint8_t before_last = 0;  ///< The coefficients of all its codes but the last.
  };

  explicit StrideTable(const StepTable& ac) {
    for (std::uint64_t pattern = 0; pattern < strides_.size(); ++pattern) {
      Stride stride{{0, 0}};
      while (stride.step.bits < length && stride.step.coefficients < DCTSIZE2) {
        const HuffmanStep next = ac.find(pattern << (64 - length) << stride.step.bits);
        if (next.bits == 0 || stride.step.bits + next.code_bits > length) break;
        stride.before_last = stride.step.coefficients;
        stride.step.bits += next.bits;
        stride.step.coefficients += next.coefficients;
      }
      strides_.at(pattern) = stride.step.bits == 0 ? Stride{.before_last = DCTSIZE2} : stride;
    }
  }

  /// A stride can be taken only if its last code still belongs to the block.
  const Stride& find(std::uint64_t window) const { return strides_[window >> (64 - length)]; }

 private:
  static constexpr int length = 12;

  std::array<Stride, 1 << length> strides_;
};

/// Reads bytes from which the stuffing has been removed. It tests no bounds.
class BitReader {
 public:
  explicit BitReader(const std::string& bytes) : first_(bytes.data()), next_(first_) {}

  /// Returns at least the next 56 bits, from the highest bit down.
  std::uint64_t window() {
    std::uint64_t word = 0;
    std::memcpy(&word, next_, sizeof word);
    window_ |= be64toh(word) >> held_;
    next_ += (63 - held_) / 8;
    held_ |= 56U;
    return window_;
  }

  /// Returns how many coefficients the step stands for.
  int take(HuffmanStep step) {
    window_ <<= step.bits;
    held_ -= step.bits;
    return step.coefficients;
  }

  long long position() const { return 8 * (next_ - first_) - held_; }

 private:
  const char* first_;
  const char* next_;
  std::uint64_t window_ = 0;
  unsigned held_ = 0;
};

struct Component {
  StepTable dc;
  StepTable ac;
  int blocks;  ///< In each minimum coded unit (MCU).
  StrideTable strides{ac};

  /// Whether the codes that come next are those of a whole block.
  bool take_block(BitReader& reader) const {
    int filled = reader.take(dc.find(reader.window()));
    while (filled < DCTSIZE2) {
      const std::uint64_t window = reader.window();
      const StrideTable::Stride& stride = strides.find(window);
      if (filled + stride.before_last < DCTSIZE2) [[likely]] {
        filled += reader.take(stride.step);
      } else {
        filled += reader.take(ac.find(window));
      }
    }
    return filled == DCTSIZE2 || (filled > HuffmanStep::end_of_block && filled < HuffmanStep::invalid);
  }
};

/// Whether `bytes` holds exactly this many MCUs, padded to a whole byte with ones.
bool holds_units(std::string& bytes, std::span<const Component> components, long long units) {
  constexpr int longest_block = DCTSIZE2 * 4;  // In bytes, with room for the reader's look-ahead.
  const long long end = 8 * std::ssize(bytes);
  bytes.append(longest_block, '\xFF');
  BitReader reader(bytes);
  for (long long unit = 0; unit < units; ++unit) {
    for (const Component& component : components) {
      for (int block = 0; block < component.blocks; ++block) {
        if (!component.take_block(reader) || reader.position() > end) return false;
      }
    }
  }
  return end - reader.position() < 8 && reader.window() >> 56U == 0xFF;
}

/// Moves the bytes before the next marker from `data` to `bytes`, and returns the marker's code, or 0 if there is none.
int take_segment(std::string_view& data, std::string& bytes) {
  bytes.clear();
  for (std::size_t at = 0; (at = data.find('\xFF')) != std::string_view::npos && at + 1 < data.size();) {
    const auto code = static_cast<unsigned char>(data[at + 1]);
    bytes.append(data.substr(0, code == 0 ? at + 1 : at));
    data.remove_prefix(at + 2);
    if (code != 0) return code;
  }
  return 0;
}

}  // namespace

bool is_ordinary_jpeg(const jpeg_decompress_struct& jpeg) {
  if (jpeg.progressive_mode != FALSE || jpeg.arith_code != FALSE || jpeg.comps_in_scan != jpeg.num_components ||
      jpeg.Ss != 0 || jpeg.Se != DCTSIZE2 - 1 || jpeg.Ah != 0 || jpeg.Al != 0 || jpeg.jpeg_color_space != JCS_YCbCr)
    return false;
  // Decoders differ in how they guess the colour space from unusual markers and component numbers.
  if (jpeg.saw_Adobe_marker != FALSE && jpeg.Adobe_transform != 1) return false;
  for (int i = 0; i < jpeg.num_components; ++i) {
    const jpeg_component_info& component = jpeg.comp_info[i];
    const bool sampled =
        component.h_samp_factor <= (i == 0 ? 2 : 1) && component.v_samp_factor <= component.h_samp_factor;
    if (!sampled || jpeg.cur_comp_info[i] != &component || component.component_id != i + 1 ||
        std::max(component.dc_tbl_no, component.ac_tbl_no) > 1 || component.quant_tbl_no >= NUM_QUANT_TBLS)
      return false;
    const JQUANT_TBL* const quantiser = jpeg.quant_tbl_ptrs[component.quant_tbl_no];
    if (quantiser == nullptr || std::ranges::max(quantiser->quantval) > 255) return false;
  }
  return true;
}

std::optional<std::size_t> intact_scan_size(const jpeg_decompress_struct& jpeg, std::string_view data) {
  if (!is_ordinary_jpeg(jpeg)) return std::nullopt;
  std::vector<Component> components;
  for (const jpeg_component_info& component : std::span(jpeg.comp_info, jpeg.num_components)) {
    components.push_back({{jpeg.dc_huff_tbl_ptrs[component.dc_tbl_no], dc_step},
                          {jpeg.ac_huff_tbl_ptrs[component.ac_tbl_no], ac_step},
                          component.h_samp_factor * component.v_samp_factor});
  }
  const auto units_along = [](long long pixels, long long blocks) { return (pixels - 1) / (DCTSIZE * blocks) + 1; };
  long long units =
      units_along(jpeg.image_width, jpeg.max_h_samp_factor) * units_along(jpeg.image_height, jpeg.max_v_samp_factor);
  const long long interval = jpeg.restart_interval > 0 ? jpeg.restart_interval : units;

  std::string_view rest = data;
  std::string bytes;
  for (int restarts = 0; units > 0; units -= interval, ++restarts) {
    const int marker = units > interval ? JPEG_RST0 + restarts % 8 : JPEG_EOI;
    if (take_segment(rest, bytes) != marker || !holds_units(bytes, components, std::min(units, interval)))
      return std::nullopt;
  }
  return data.size() - rest.size();
}

}  // namespace tt
