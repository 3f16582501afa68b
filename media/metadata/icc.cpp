#include "media/metadata/icc.hpp"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <vector>

#include "core/error.hpp"
#include "core/handle.hpp"

namespace tt {
namespace {

using Profile = Handle<cmsHPROFILE, cmsCloseProfile>;

Profile open_profile(const std::string& bytes) {
  Profile profile(cmsOpenProfileFromMem(bytes.data(), bytes.size()));
  if (!profile) throw Error("it is damaged");
  return profile;
}

Profile make_profile(const Chromaticities& xy, const Curve& curve, bool gray) {
  const std::array<double, 5> terms{curve.gamma, curve.a, curve.b, curve.slope, curve.toe};
  const Handle<cmsToneCurve*, cmsFreeToneCurve> tone(
      cmsBuildParametricToneCurve(nullptr, curve.b == 0 && curve.toe < 1e-4 ? 1 : 4, terms.data()));
  const auto point = [&](int i) { return cmsCIExyY{xy.at(i)[0], xy.at(i)[1], 1}; };
  const cmsCIExyY white = point(3);
  const cmsCIExyYTRIPLE primaries{point(0), point(1), point(2)};
  std::array tones{tone.get(), tone.get(), tone.get()};
  Profile profile(gray ? cmsCreateGrayProfile(cmsD50_xyY(), tone.get())
                       : cmsCreateRGBProfile(&white, &primaries, tones.data()));
  if (!profile) throw Error("LittleCMS cannot make a profile of these primaries");
  return profile;
}

bool is_gray(const Profile& profile) { return cmsGetColorSpace(profile.get()) == cmsSigGrayData; }

/// It works in place on `Rgba`, and leaves alpha.
std::shared_ptr<void> to_linear_srgb(const Profile& profile) {
  constexpr cmsUInt32Number first_of_four = TYPE_GRAY_FLT | EXTRA_SH(3);
  auto* const transform =
      cmsCreateTransform(profile.get(), is_gray(profile) ? first_of_four : TYPE_RGBA_FLT,
                         make_profile(primaries_of(Colour{}), Curve::power(1), false).get(), TYPE_RGBA_FLT,
                         INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION | cmsFLAGS_NOCACHE);
  if (transform == nullptr) throw Error("it does not say how to show colours");
  return {transform, cmsDeleteTransform};
}

std::vector<Rgba> through(const std::shared_ptr<void>& transform, std::vector<Rgba> colours) {
  cmsDoTransform(transform.get(), colours.data(), colours.data(), colours.size());
  return colours;
}

/// Finds the primaries and the curve that give what LittleCMS does, to half an 8-bit level, if there are any.
void fit(ColourSpace& space, const std::shared_ptr<void>& transform) {
  const std::vector<Rgba> ends = through(transform, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, splat(0.5F)});
  Matrix3 matrix{};
  for (int i = 0; i < 9; ++i)
    matrix.at(i / 3).at(i % 3) = space.gray ? static_cast<double>(i % 4 == 0) : lane_of(ends[i % 3], i / 3);
  std::vector<Rgba> probes;
  for (int i = 0; i < 64; ++i) {
    const auto level = [&](int step) { return static_cast<float>(i * step % 64) / 63; };
    probes.insert(probes.end(), {splat(level(1)), space.gray ? splat(level(1)) : Rgba{level(1), level(11), level(29)}});
  }
  const std::vector<Rgba> expected = through(transform, probes);
  const auto agrees = [&](const Curve& curve) {
    return std::ranges::equal(probes, expected, [&](Rgba probe, Rgba light) {
      return std::ranges::all_of(std::array{0, 1, 2}, [&](int i) {
        const auto& row = matrix.at(i);
        const auto own = static_cast<float>(row[0] * curve.to_light(probe.r) + row[1] * curve.to_light(probe.g) +
                                            row[2] * curve.to_light(probe.b));
        return std::abs(linear_to_srgb(own) - linear_to_srgb(lane_of(light, i))) < 0.5F / 255 ||
               std::abs(own - lane_of(light, i)) < 3e-4F;
      });
    });
  };
  const std::array curves{Curve{},
                          Curve::power(1),
                          Curve::power(-std::log2(ends[3].g)),
                          Curve{1 / 0.45F, 1 / 1.099F, 0.099F / 1.099F, 1 / 4.5F, 0.081F},  // Rec. 709's camera.
                          Curve{3, 1 / 1.16F, 0.16F / 1.16F, 1 / 9.033F, 0.08F},            // L*.
                          Curve{1.8F, 1, 0, 1.0F / 16, 1.0F / 32}};                         // ProPhoto.
  const auto* const found = std::ranges::find_if(curves, agrees);
  if (found != curves.end()) space.curve = *found;
  space.primaries = space.curve ? primaries_of(matrix) : primaries_of(Colour{});
}

}  // namespace

Colour colour_of_profile(const std::string& bytes) {
  static std::mutex mutex;
  static std::map<std::string_view, Colour> known;  // The keys lie in the spaces, which are never freed.
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(bytes); found != known.end()) return found->second;

  const Profile profile = open_profile(bytes);
  if (!is_gray(profile) && cmsGetColorSpace(profile.get()) != cmsSigRgbData)
    throw Error("it is for neither RGB nor grey");
  std::array<char, 256> text{};
  cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", text.data(), text.size());
  ColourSpace space{.name = text[0] != 0 ? text.data() : "an ICC profile", .icc = bytes, .gray = is_gray(profile)};
  std::ranges::replace_if(space.name, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  fit(space, to_linear_srgb(profile));
  if (space.curve == Curve::power(1)) return described(space.primaries, Transfer::linear);
  const Colour colour = profiled(space);
  return known[space_of(colour).icc] = colour;
}

std::string profile_for(Colour colour, bool gray) {
  if (colour.kind == Colour::Kind::profiled && !space_of(colour).icc.empty()) return space_of(colour).icc;
  const Profile profile = make_profile(primaries_of(colour), curve_of(colour), gray);
  const Handle<cmsMLU*, cmsMLUfree> name(cmsMLUalloc(nullptr, 1));
  cmsMLUsetASCII(name.get(), "en", "US", name_of(colour).c_str());
  cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, name.get());
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile.get(), nullptr, &size);
  std::string bytes(size, 0);
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  // A fixed date in the header, as the same picture must give the same file.
  return bytes.replace(24, 12, std::string{7, '\xD0', 0, 1, 0, 1, 0, 0, 0, 0, 0, 0});
}

bool inks_to_srgb(const ImageView& view, const std::string& profile) {
  const Profile inks(cmsOpenProfileFromMem(profile.data(), profile.size()));
  if (!inks || cmsGetColorSpace(inks.get()) != cmsSigCmykData || is_float(view.desc.format.sample)) return false;
  const bool bytes = view.desc.format.sample == Sample::u8;
  const Handle<cmsHTRANSFORM, cmsDeleteTransform> transform(
      cmsCreateTransform(inks.get(), bytes ? TYPE_CMYK_8_REV : TYPE_CMYK_16_REV, Profile(cmsCreate_sRGBProfile()).get(),
                         bytes ? TYPE_RGBA_8 : TYPE_RGBA_16, INTENT_PERCEPTUAL, 0));
  for (int y = 0; transform && y < view.desc.height; ++y)
    cmsDoTransform(transform.get(), view.row<char>(y), view.row<char>(y), view.desc.width);
  return static_cast<bool>(transform);
}

ColourConverter::ColourConverter(Colour from, Colour to, bool map_tones) {
  if (from.kind == Colour::Kind::profiled && !space_of(from).curve) {
    tables_ = to_linear_srgb(open_profile(space_of(from).icc));
    from = linear_srgb;
  }
  transform_ = transform_between(from, to, map_tones);
}

void ColourConverter::convert(std::span<Rgba> pixels) const {
  if (tables_) cmsDoTransform(tables_.get(), pixels.data(), pixels.data(), pixels.size());
  for (Rgba& c : pixels) c = transform_(c);
}

}  // namespace tt
