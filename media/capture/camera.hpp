#pragma once

#include <functional>
#include <string>

namespace tt {

/// Performs an `ioctl` on a V4L2 device, and returns whether it succeeded.
using CameraControl = std::function<bool(unsigned long request, void* argument)>;

/// Returns "mjpeg" if that has the higher frame rate at the camera's current size, and otherwise "", which leaves the
/// choice to FFmpeg. FFmpeg prefers an uncompressed format, which USB 2 often carries at only a few frames a second.
std::string preferred_camera_format(const CameraControl& control);
std::string preferred_camera_format(const std::string& device);

}  // namespace tt
