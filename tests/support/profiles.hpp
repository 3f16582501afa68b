#pragma once

#include <lcms2.h>

#include <array>
#include <string>

#include "core/handle.hpp"
#include "core/pixels/frame.hpp"
#include "media/metadata/icc.hpp"

namespace tt::test {

inline std::string bytes_of_profile(cmsHPROFILE profile) {
  cmsUInt32Number size = 0;
  cmsSaveProfileToMem(profile, nullptr, &size);
  std::string bytes(size, 0);
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  return bytes;
}

/// An ICC profile with the white, primaries and curve of Adobe RGB (1998).
inline std::string adobe_rgb_profile() {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  const Handle<cmsToneCurve*, cmsFreeToneCurve> curve(cmsBuildGamma(nullptr, 563.0 / 256));
  std::array curves{curve.get(), curve.get(), curve.get()};
  const Handle<cmsHPROFILE, cmsCloseProfile> profile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
  return bytes_of_profile(profile.get());
}

/// A profile for CMYK, whose inks are duller than ideal ones.
inline std::string press_profile() {
  const Handle<cmsHPROFILE, cmsCloseProfile> profile(cmsCreateProfilePlaceholder(nullptr));
  cmsSetProfileVersion(profile.get(), 4.3);
  cmsSetDeviceClass(profile.get(), cmsSigInputClass);
  cmsSetColorSpace(profile.get(), cmsSigCmykData);
  cmsSetPCS(profile.get(), cmsSigLabData);
  cmsStage* const table = cmsStageAllocCLut16bit(nullptr, 3, 4, 3, nullptr);
  const auto lab_of = [](const cmsUInt16Number* inks, cmsUInt16Number* lab, void* /*unused*/) {
    lab[0] = 62000 - (inks[0] + inks[1] + 2 * inks[3]) / 5;
    lab[1] = 32896 + (inks[1] - inks[0]) / 8;
    lab[2] = 32896 + (inks[2] - inks[0]) / 8;
    return 1;
  };
  cmsStageSampleCLut16bit(table, lab_of, nullptr, 0);
  const Handle<cmsPipeline*, cmsPipelineFree> steps(cmsPipelineAlloc(nullptr, 4, 3));
  for (cmsStage* stage :
       {cmsStageAllocToneCurves(nullptr, 4, nullptr), table, cmsStageAllocToneCurves(nullptr, 3, nullptr)})
    cmsPipelineInsertStage(steps.get(), cmsAT_END, stage);
  cmsWriteTag(profile.get(), cmsSigAToB0Tag, steps.get());
  return bytes_of_profile(profile.get());
}

inline Frame tagged(Frame frame, Colour colour) {
  frame.desc.colour = colour;
  return frame;
}

/// Returns the frame's ICC profile. Empty if it has none.
inline std::string profile_of(const Frame& frame) {
  return frame.desc.colour.kind == Colour::Kind::profiled ? space_of(frame.desc.colour).icc : "";
}

}  // namespace tt::test
