#pragma once

#include "kernels/filter.hpp"

namespace tt {

struct Undistort {
  static constexpr About about{"undistort", "Geometry", "Removes lens distortion, by OpenCV's camera model. Bilinear."};
  static constexpr bool channelwise = true;
  static constexpr bool averages = true;
  float k1 = 0;
  float k2 = 0;
  float p1 = 0;
  float p2 = 0;
  float k3 = 0;
  float fx = 0;
  float fy = 0;
  float cx = -1;
  float cy = -1;
  float zoom = 1;
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    const auto term = [](const char* key, double span, const char* help) {
      return ParamSpec{.key = key, .range = {-1e4, 1e4}, .slider = {-span, span}, .help = help};
    };
    const auto length = [](const char* key, double least, const char* help) {
      return ParamSpec{.key = key, .range = {least, 1e6}, .slider = {least, 4096}, .help = help};
    };
    param(&Undistort::k1, term("k1", 1, "Radial, by r^2. Below 0 corrects barrel distortion."));
    param(&Undistort::k2, term("k2", 1, "Radial, by r^4."));
    param(&Undistort::p1, term("p1", 0.1, "Tangential."));
    param(&Undistort::p2, term("p2", 0.1, "Tangential."));
    param(&Undistort::k3, term("k3", 1, "Radial, by r^6."));
    param(&Undistort::fx, length("fx", 0, "The focal length in pixels. 0 is the image's longer side."));
    param(&Undistort::fy, length("fy", 0, "The same, vertically. 0 is fx."));
    param(&Undistort::cx, length("cx", -1, "The principal point. Below 0 is the image's centre."));
    param(&Undistort::cy, length("cy", -1, "The same, vertically."));
    param(&Undistort::zoom, {.key = "zoom", .range = {0.5, 2}, .help = "The result's focal length over the camera's."});
    param(&Undistort::border, border_spec);
  }

  void prepare(const ImageDesc& input) {
    if (fx == 0) fx = static_cast<float>(greater(input.width, input.height));
    if (fy == 0) fy = fx;
    if (cx < 0) cx = static_cast<float>(input.width - 1) / 2;
    if (cy < 0) cy = static_cast<float>(input.height - 1) / 2;
  }

  static float cost() { return 4; }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const float u = (static_cast<float>(x) - cx) / (fx * zoom);
    const float v = (static_cast<float>(y) - cy) / (fy * zoom);
    const float r2 = u * u + v * v;
    const float radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3));
    return image.between(cx + fx * (u * radial + 2 * p1 * u * v + p2 * (r2 + 2 * u * u)),
                         cy + fy * (v * radial + 2 * p2 * u * v + p1 * (r2 + 2 * v * v)));
  }
};

}  // namespace tt
