#pragma once

#include <functional>
#include <string>

namespace tt {

/// `ioctl` on a V4L2 device. It returns whether the call succeeded.
using CameraControl = std::function<bool(unsigned long request, void* argument)>;

/// FFmpeg prefers a raw format, which USB 2 often carries at only a few frames a second. This gives "mjpeg" where that
/// is faster at the camera's present size, and otherwise "", which leaves the choice to FFmpeg.
std::string preferred_camera_format(const CameraControl& control);
std::string preferred_camera_format(const std::string& device);

}  // namespace tt
