#include "media/capture/camera.hpp"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace tt {
namespace {

/// In frames a second, or 0 if the camera does not have the format at this size.
double highest_rate(const CameraControl& control, unsigned format, const v4l2_pix_format& size) {
  double highest = 0;
  v4l2_frmivalenum query{.pixel_format = format, .width = size.width, .height = size.height};
  for (; control(VIDIOC_ENUM_FRAMEINTERVALS, &query); ++query.index) {
    const v4l2_fract interval = query.type == V4L2_FRMIVAL_TYPE_DISCRETE ? query.discrete : query.stepwise.min;
    highest = std::max(highest, 1.0 * interval.denominator / std::max(interval.numerator, 1U));
  }
  return highest;
}

}  // namespace

std::string preferred_camera_format(const CameraControl& control) {
  v4l2_format present{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
  if (!control(VIDIOC_G_FMT, &present)) return "";
  double raw = 0;
  for (v4l2_fmtdesc offered{.type = present.type}; control(VIDIOC_ENUM_FMT, &offered); ++offered.index) {
    if ((offered.flags & V4L2_FMT_FLAG_COMPRESSED) == 0)
      raw = std::max(raw, highest_rate(control, offered.pixelformat, present.fmt.pix));
  }
  return highest_rate(control, V4L2_PIX_FMT_MJPEG, present.fmt.pix) > raw ? "mjpeg" : "";
}

// FFmpeg reports a device that cannot be opened.
std::string preferred_camera_format(const std::string& device) {
  const int descriptor = open(device.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return "";
  std::string format = preferred_camera_format(
      [&](unsigned long request, void* argument) { return ioctl(descriptor, request, argument) == 0; });
  close(descriptor);
  return format;
}

}  // namespace tt
