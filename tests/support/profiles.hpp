#pragma once

#include <lcms2.h>

#include <array>
#include <string>

#include "core/handle.hpp"

namespace tt::test {

/// An ICC profile with the white, primaries and curve of Adobe RGB (1998).
inline std::string adobe_rgb_profile() {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  const Handle<cmsToneCurve*, cmsFreeToneCurve> curve(cmsBuildGamma(nullptr, 563.0 / 256));
  std::array curves{curve.get(), curve.get(), curve.get()};
  const Handle<cmsHPROFILE, cmsCloseProfile> profile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile.get(), nullptr, &size);
  std::string bytes(size, 0);
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  return bytes;
}

}  // namespace tt::test
