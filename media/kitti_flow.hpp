#pragma once

#include "core/frame.hpp"

namespace tt {

/// If one of two frames of one size is flow and the other `rgb16`, reads that as KITTI's flow: 32768 + 64 u, 32768 + 64
/// v, and whether it is known. Where it is not, both get Middlebury's mark for that. Returns whether it did so.
bool match_kitti_flow(Frame& a, Frame& b);

/// The flow alone.
Frame kitti_flow(const Frame& coded);

inline bool may_be_kitti_flow(const ImageDesc& desc) { return desc.format == Format{Sample::u16, 3}; }

}  // namespace tt
