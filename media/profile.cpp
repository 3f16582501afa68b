#include "media/profile.hpp"

#include <lcms2.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/handle.hpp"
#include "core/rgba.hpp"

namespace tt {
namespace {

using LcmsProfile = Handle<cmsHPROFILE, cmsCloseProfile>;
using Transform = Handle<cmsHTRANSFORM, cmsDeleteTransform>;

LcmsProfile open(const std::string& bytes) {
  LcmsProfile profile(cmsOpenProfileFromMem(bytes.data(), bytes.size()));
  if (!profile) throw Error("it is damaged");
  return profile;
}

LcmsProfile linear_srgb() {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}};
  const Handle<cmsToneCurve*, cmsFreeToneCurve> straight(cmsBuildGamma(nullptr, 1));
  std::array curves{straight.get(), straight.get(), straight.get()};
  return LcmsProfile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
}

Transform to_linear_srgb(const LcmsProfile& profile, bool gray) {
  Transform transform(cmsCreateTransform(profile.get(), gray ? TYPE_GRAY_FLT : TYPE_RGB_FLT, linear_srgb().get(),
                                         TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION));
  if (!transform) throw Error("it does not say how to show colours");
  return transform;
}

}  // namespace

Profile::Profile(std::string bytes) : bytes_(std::move(bytes)) {
  const LcmsProfile profile = open(bytes_);
  gray_ = cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  if (!gray_ && cmsGetColorSpace(profile.get()) != cmsSigRgbData) throw Error("it is for neither RGB nor grey");
  to_linear_srgb(profile, gray_);
  std::array<char, 256> text{};
  cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", text.data(), text.size());
  description_ = text.data();
  std::ranges::replace_if(description_, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
}

bool Profile::suits(const ImageDesc& desc) const {
  return !desc.colour.linear() && gray_ == (desc.lanes() <= Lanes::gray_alpha);
}

std::vector<float> Profile::display_table() const {
  constexpr int entries = table_side * table_side * table_side;
  const auto level = [](int place) { return static_cast<float>(place % table_side) / (table_side - 1); };
  std::vector<float> stored;
  for (int i = 0; i < entries; ++i) {
    stored.push_back(level(i));
    if (!gray_) stored.insert(stored.end(), {level(i / table_side), level(i / table_side / table_side)});
  }
  std::vector<float> table(3 * entries);
  cmsDoTransform(to_linear_srgb(open(bytes_), gray_).get(), stored.data(), table.data(), entries);

  // Profiles round sRGB's primaries differently, which shows only where the curve is steep.
  constexpr float rounding = 1e-3F;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const float value = stored[gray_ ? i / 3 : i];
    const bool same = std::abs(linear_to_srgb(saturated(table[i])) - value) < 1 / 255.0F;
    if (!same && std::abs(table[i] - srgb_to_linear(value)) > rounding) return table;
  }
  return {};
}

}  // namespace tt
