#pragma once

#include "core/pixels/frame.hpp"

namespace tt {

/// If the frames have the same size, and one is optical flow and the other `rgb16`, decodes the latter as KITTI flow,
/// whose channels are 32768 + 64 u, 32768 + 64 v and a validity flag. Invalid pixels get Middlebury's "unknown" value
/// in both frames. Returns whether it decoded a frame.
bool match_kitti_flow(Frame& a, Frame& b);

/// Decodes one `rgb16` frame of KITTI flow.
Frame kitti_flow(const Frame& coded);

inline bool may_be_kitti_flow(const ImageDesc& desc) { return desc.format == Format{Sample::u16, 3}; }

}  // namespace tt
