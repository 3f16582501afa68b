#include "core/pixels/colour_space.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <mutex>

#include "core/error.hpp"

namespace tt {
namespace {

using Kind = Colour::Kind;
using Vector3 = std::array<double, 3>;

struct KnownPrimaries {
  std::string_view name;
  int code;  ///< 0 if H.273 has none.
  Chromaticities xy;
};

constexpr std::array<double, 2> d65{0.3127, 0.3290};
constexpr std::array<double, 2> aces_white{0.32168, 0.33767};

/// In the order of `Primaries`.
constexpr std::array<KnownPrimaries, 8> known_primaries{{
    {"Rec. 709", 1, {{{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, d65}}},
    {"Display P3", 12, {{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, d65}}},
    {"Rec. 2020", 9, {{{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, d65}}},
    {"ACES AP1", 0, {{{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, aces_white}}},
    {"ACES AP0", 0, {{{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, aces_white}}},
    {"Rec. 601 PAL", 5, {{{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, d65}}},
    {"Rec. 601 NTSC", 6, {{{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, d65}}},
    {"DCI-P3", 11, {{{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}}}},
}};

/// In the order of `Transfer`.
constexpr std::array transfer_codes{13, 8, 16, 18};

Vector3 operator*(const Matrix3& m, const Vector3& v) {
  Vector3 product{};
  for (int i = 0; i < 9; ++i) product.at(i / 3) += m.at(i / 3).at(i % 3) * v.at(i % 3);
  return product;
}

Matrix3 operator*(const Matrix3& a, const Matrix3& b) {
  Matrix3 product{};
  for (int i = 0; i < 27; ++i) product.at(i / 9).at(i / 3 % 3) += a.at(i / 9).at(i % 3) * b.at(i % 3).at(i / 3 % 3);
  return product;
}

Matrix3 diagonal(const Vector3& v) { return {{{v[0], 0, 0}, {0, v[1], 0}, {0, 0, v[2]}}}; }

Matrix3 inverse(const Matrix3& m) {
  const auto at = [&](int row, int column) { return m.at(row % 3).at(column % 3); };
  const auto cofactor = [&](int r, int c) {
    return at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
  };
  const double determinant = at(0, 0) * cofactor(0, 0) + at(0, 1) * cofactor(0, 1) + at(0, 2) * cofactor(0, 2);
  if (!std::isfinite(determinant) || std::abs(determinant) < 1e-9) throw Error("its primaries span no colours");
  Matrix3 result{};
  for (int i = 0; i < 9; ++i) result.at(i / 3).at(i % 3) = cofactor(i % 3, i / 3) / determinant;
  return result;
}

Vector3 xyz_of(const std::array<double, 2>& white) {
  return {white[0] / white[1], 1, (1 - white[0] - white[1]) / white[1]};
}

/// To CIE XYZ under D65. Another white is adapted by Bradford's method, unless the channels are X, Y and Z themselves.
Matrix3 to_xyz(const Chromaticities& xy) {
  constexpr Matrix3 cones{{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
  Matrix3 unscaled{};
  for (int i = 0; i < 3; ++i) {
    const auto [x, y] = xy.at(i);
    std::tie(unscaled[0].at(i), unscaled[1].at(i), unscaled[2].at(i)) = std::tuple(x, y, 1 - x - y);
  }
  const Matrix3 own = unscaled * diagonal(inverse(unscaled) * xyz_of(xy[3]));
  if (unscaled == diagonal({1, 1, 1})) return own;
  return inverse(cones) * diagonal(inverse(diagonal(cones * xyz_of(xy[3]))) * (cones * xyz_of(d65))) * cones * own;
}

/// Profiles round their primaries to about this.
bool are_alike(const Chromaticities& a, const Chromaticities& b) {
  return std::ranges::equal(a, b,
                            [](const auto& p, const auto& q) { return std::hypot(p[0] - q[0], p[1] - q[1]) < 1.5e-3; });
}

class Registry {
 public:
  static Registry& get() {
    static auto* const registry = new Registry;  // Threads may still use it during exit.
    return *registry;
  }

  unsigned short add(const ColourSpace& space) {
    const std::lock_guard lock(mutex_);
    const auto place = std::ranges::find(spaces_, space) - spaces_.begin();
    if (place > std::numeric_limits<unsigned short>::max())
      throw Error("over 65536 different colour profiles have been read");
    if (place == std::ssize(spaces_)) spaces_.push_back(space);
    return static_cast<unsigned short>(place);
  }

  const ColourSpace& at(unsigned short place) {
    const std::lock_guard lock(mutex_);
    return spaces_.at(place);
  }

 private:
  std::mutex mutex_;
  std::deque<ColourSpace> spaces_;
};

Transfer transfer_of(Colour colour) {
  if (colour.kind == Kind::described) return colour.transfer;
  return colour.model == Model::lab ? Transfer::linear : Transfer::srgb;
}

bool has_curve(Colour colour) { return colour.kind != Kind::profiled || space_of(colour).curve; }

}  // namespace

const ColourSpace& space_of(Colour colour) { return Registry::get().at(colour.space); }
Colour profiled(const ColourSpace& space) { return {.kind = Kind::profiled, .space = Registry::get().add(space)}; }

Colour described(const Chromaticities& primaries, Transfer transfer) {
  inverse(to_xyz(primaries));
  const auto* const known =
      std::ranges::find_if(known_primaries, [&](const auto& one) { return are_alike(one.xy, primaries); });
  Colour colour{.primaries = static_cast<Primaries>(known - known_primaries.begin()), .transfer = transfer};
  if (colour.primaries == Primaries::other) colour.space = Registry::get().add({.primaries = primaries});
  return colour;
}

Colour described(const Chromaticities& primaries, const Curve& curve) {
  const Colour colour = described(primaries, curve.gamma == 1 ? Transfer::linear : Transfer::srgb);
  if (curve == Curve{} || curve.gamma == 1) return colour;
  return profiled({fmt::format("gamma {:.3g}, {}", curve.gamma, name_of(colour.primaries)), primaries, curve});
}

Chromaticities primaries_of(Colour colour) {
  const bool own = colour.kind == Kind::profiled || colour.primaries == Primaries::other;
  return own ? space_of(colour).primaries : known_primaries.at(static_cast<int>(colour.primaries)).xy;
}

Curve curve_of(Colour colour) {
  if (colour.kind != Kind::profiled) return colour.linear() ? Curve::power(1) : Curve{};
  const ColourSpace& space = space_of(colour);
  if (!space.curve) {
    throw Error(
        "the colour profile '{}' is made of tables, which a stack cannot convert; convert the file first, with "
        "apply --color srgb, or take its values as they are, with --encoding data",
        space.name);
  }
  return *space.curve;
}

Chromaticities primaries_of(const Matrix3& to_srgb) {
  const Matrix3 m = to_xyz(known_primaries[0].xy) * to_srgb;
  Chromaticities xy{{{}, {}, {}, d65}};
  for (int i = 0; i < 3; ++i) {
    const double sum = m[0].at(i) + m[1].at(i) + m[2].at(i);
    xy.at(i) = {m[0].at(i) / sum, m[1].at(i) / sum};
  }
  return xy;
}

Colour suited_to(Colour colour, bool gray) {
  if (colour.kind == Kind::profiled) {
    const ColourSpace& space = space_of(colour);
    return space.icc.empty() || space.gray == gray ? colour
                                                   : described(known_primaries[0].xy, space.curve.value_or(Curve{}));
  }
  if (!gray || colour.hdr()) return colour;
  return colour.is_data() ? plain_data : Colour{.transfer = colour.transfer};
}

bool needs_conversion(Colour from, Colour to) {
  if (from.is_data() || to.is_data() || from == to) return false;
  return !has_curve(from) || !has_curve(to) || !transform_between(from, to).is_identity();
}

Colour colour_of(NamedEncoding encoding, Colour otherwise) {
  const auto model = [](Model which) { return Colour{.kind = Kind::data, .model = which}; };
  const auto of = [](Primaries primaries, Transfer transfer) {
    return Colour{.primaries = primaries, .transfer = transfer};
  };
  using enum Primaries;
  using enum Transfer;
  return std::array{otherwise,           Colour{},          linear_srgb,       of(display_p3, srgb),
                    of(bt2020, srgb),    of(bt2020, pq),    of(bt2020, hlg),   of(aces_ap1, linear),
                    model(Model::ycbcr), model(Model::lab), model(Model::hsv), plain_data}
      .at(static_cast<int>(encoding));
}

Colour with_transfer(Colour colour, Transfer transfer) { return described(primaries_of(colour), transfer); }

ColourTransform transform_between(Colour from, Colour to, bool map_tones) {
  ColourTransform transform{.from_curve = curve_of(from), .to_curve = curve_of(to)};
  ColourTransform::Steps& steps = transform.steps;
  steps = {from.model,
           transfer_of(from),
           transfer_of(to),
           to.model,
           !are_alike(primaries_of(from), primaries_of(to)),
           map_tones && from.hdr()};
  const Matrix3 matrix = inverse(to_xyz(primaries_of(to))) * to_xyz(primaries_of(from));
  for (int i = 0; i < 9; ++i) transform.matrix[i / 3][i % 3] = static_cast<float>(matrix.at(i / 3).at(i % 3));
  const bool states_peak = from.transfer == Transfer::pq && from.peak_nits > 0;
  transform.peak = (states_peak ? static_cast<float>(from.peak_nits) : usual_peak_nits) / white_nits;
  if (steps.from == steps.to && transform.from_curve == transform.to_curve && !steps.mixes && !steps.maps_tones) {
    steps.from = steps.to = Transfer::linear;
    if (steps.from_model == steps.to_model) steps = {};
  }
  return transform;
}

Colour parse_encoding(std::string_view name) {
  return colour_of(static_cast<NamedEncoding>(1 + place_among("encoding", name, encoding_names)));
}

std::optional<std::string_view> encoding_name(Colour colour) {
  colour.peak_nits = 0;
  const auto* const found = std::ranges::find(encoding_names, colour, parse_encoding);
  return found == encoding_names.end() ? std::nullopt : std::optional(*found);
}

std::string_view name_of(Primaries primaries) {
  return primaries == Primaries::other ? "custom primaries" : known_primaries.at(static_cast<int>(primaries)).name;
}

std::string_view name_of(Transfer transfer) {
  return std::array{"sRGB", "linear", "PQ", "HLG"}.at(static_cast<int>(transfer));
}

std::string name_of(Colour colour) {
  if (colour.is_data()) return std::array{"data", "YCbCr", "Lab", "HSV"}.at(static_cast<int>(colour.model));
  if (colour.kind == Kind::profiled) return space_of(colour).name;
  std::string name(name_of(colour.transfer));
  if (colour.primaries != Primaries::bt709 || colour.hdr()) {
    name = colour.transfer == Transfer::srgb ? "" : name + ", ";
    name += name_of(colour.primaries);
  }
  return colour.peak_nits > 0 ? fmt::format("{}, {} nits", name, colour.peak_nits) : name;
}

Colour colour_of(Cicp codes) {
  Colour colour;
  if (const auto* const found = std::ranges::find(transfer_codes, codes.transfer); found != transfer_codes.end())
    colour.transfer = static_cast<Transfer>(found - transfer_codes.begin());
  if (colour.hdr()) colour.primaries = Primaries::bt2020;
  const auto* const found =
      std::ranges::find(known_primaries, codes.primaries == 7 ? 6 : codes.primaries, &KnownPrimaries::code);
  if (found != known_primaries.end() && codes.primaries != 0)
    colour.primaries = static_cast<Primaries>(found - known_primaries.begin());
  return colour;
}

std::optional<Cicp> cicp_of(Colour colour) {
  if (colour.kind != Kind::described || colour.primaries == Primaries::other) return std::nullopt;
  const int code = known_primaries.at(static_cast<int>(colour.primaries)).code;
  return code == 0 ? std::nullopt : std::optional(Cicp{code, transfer_codes.at(static_cast<int>(colour.transfer))});
}

}  // namespace tt
