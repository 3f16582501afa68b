#pragma once

#include "core/pixels/colour_transform.hpp"
#include "core/pixels/lut_layout.hpp"
#include "kernels/filter.hpp"

namespace tt {

struct Lut {
  static constexpr About about{"lut", "Tone", "Applies a .cube table: 1D, 3D with tetrahedral interpolation, or both."};
  static constexpr bool local = true;
  Input file{};
  float amount = 1;
  NamedEncoding gives = NamedEncoding::unstated;
  bool gray = false;

  static constexpr void describe(auto& param) {
    param(&Lut::file, {.key = "file", .file = true, .help = "The table. Values outside its domain are clamped to it."});
    param(&Lut::amount, {.key = "amount", .range = {0, 1}, .help = "How much of the change to apply."});
    param(&Lut::gives, {.key = "gives",
                        .choices = "same|srgb|linear|display-p3|rec2020|pq|hlg|acescg|ycbcr|lab|hsv|data",
                        .help = "The encoding of the table's results."});
  }

  ImageDesc output(ImageDesc input) const {
    input.colour = colour_of(gives, input.colour);
    return input;
  }

  const char* input_error(const ImageDesc& /*input*/) const {
    return file.desc.width == LutLayout::width && file.desc.format == LutLayout::format ? nullptr
                                                                                        : "file must be a .cube table";
  }

  void prepare(const ImageDesc& input) { gray = input.lanes() <= Lanes::gray_alpha; }
  static int reach() { return 0; }
  static float cost() { return 12; }

  /// The 1D or the 3D lookup table. Its size is 0 if the file has no such table.
  struct Table {
    int size;
    Rgba low;
    Rgba scale;  ///< The reciprocal of the width of the table's domain.

    /// The coordinates of `c` in the table, from 0 to `size` - 1.
    TT_HD Rgba place_of(Rgba c) const {
      return each((c - low) * scale, [&](float v) { return saturated(v) * static_cast<float>(size - 1); });
    }
  };

  struct Header {
    Table line;
    Table cube;
    float packed_zero;
    float packed_step;
  };

  TT_HD Rgba entry_of(const auto& image, unsigned i) const {
    const Rgba first = pixel_of(image, 2 * i);
    return {first.r, first.g, pixel_of(image, 2 * i + 1).r, 1};
  }

  TT_HD Rgba pixel_of(const auto& image, unsigned i) const {
    // The row is clamped, so that the read stays in bounds whatever the header says.
    const auto row = lesser<unsigned>(i / LutLayout::width, file.desc.height - 1);
    return image[file].stored(static_cast<int>(i % LutLayout::width), static_cast<int>(row));
  }

  TT_HD Header header(const auto& image) const {
    const auto table = [&](float size, int domain) {
      const Rgba low = entry_of(image, domain);
      return Table{static_cast<int>(size), low,
                   each(entry_of(image, domain + 1) - low, [](float span) { return fast_reciprocal(span); })};
    };
    const Rgba sizes = entry_of(image, LutLayout::sizes);
    const Rgba packing = entry_of(image, LutLayout::packing);
    return {sizes.r > 0 ? table(sizes.r, LutLayout::domain_1d) : Table{}, table(sizes.g, LutLayout::domain_3d),
            packing.r, packing.g};
  }

  TT_HD static Rgba through_1d(Rgba c, const auto& entry, const Table& table) {
    const int size = table.size;
    const Rgba place = table.place_of(c);
    const auto at = [&](float v) {
      const int i = lesser(static_cast<int>(v), size - 2);
      return mix(entry(LutLayout::header_size + i), entry(LutLayout::header_size + i + 1), v - static_cast<float>(i));
    };
    return {at(place.r).r, at(place.g).g, at(place.b).b, c.a};
  }

  /// Tetrahedral interpolation: walks from a cell's low corner to its high one, along the axis with the largest
  /// fraction first.
  TT_HD static Rgba through_3d(Rgba c, const auto& entry, int first, const Table& table) {
    const int size = table.size;
    const Rgba place = table.place_of(c);
    const Rgba cell = each(place, [&](float v) { return lesser(floorf(v), static_cast<float>(size - 2)); });
    const Rgba f = place - cell;
    const float most = greater(f.r, greater(f.g, f.b));
    const float least = lesser(f.r, lesser(f.g, f.b));
    const float middle = f.r + f.g + f.b - most - least;
    const int green_or_blue = f.g == most ? size : size * size;
    const int green_or_red = f.g == least ? size : 1;
    const int low =
        first + static_cast<int>(cell.r) + size * (static_cast<int>(cell.g) + size * static_cast<int>(cell.b));
    const int high = low + 1 + size + size * size;
    return entry(low) * (1 - most) + entry(low + (f.r == most ? 1 : green_or_blue)) * (most - middle) +
           entry(high - (f.b == least ? size * size : green_or_red)) * (middle - least) + entry(high) * least;
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const { return (*this)(image, x, y, header(image)); }

  TT_HD Rgba operator()(const auto& image, int x, int y, const Header& tables) const {
    const auto entry = [&](unsigned i) { return entry_of(image, i); };
    const Rgba c = image(x, y);
    Rgba result = tables.line.size > 0 ? through_1d(c, entry, tables.line) : c;
    const int first = LutLayout::header_size + tables.line.size;
    if (tables.packed_step > 0) {
      const auto steps = [&](unsigned i) { return LutLayout::unpack(pixel_of(image, i)); };
      result = through_3d(result, steps, 2 * first, tables.cube) * tables.packed_step + splat(tables.packed_zero);
    } else if (tables.cube.size > 0) {
      result = through_3d(result, entry, first, tables.cube);
    }
    if (gray) result = splat(luma(result));
    if (amount < 1) result = mix(c, result, amount);
    return {result.r, result.g, result.b, c.a};
  }
};

}  // namespace tt
