#pragma once

#include "core/pixels/format_table.hpp"
#include "engine/graph/stack.hpp"
#include "media/picture.hpp"

namespace tt {

/// Returns the part of the source's metadata that is still valid for the stack's `result`. The pixel aspect ratio is
/// kept unless the image is rotated.
inline Metadata result_metadata(const Picture& source, const Stack& stack, const ImageDesc& result) {
  Metadata metadata = source.metadata;
  const auto moves_pixels = [](const Stage& stage) {
    return !stage.bypassed && (stage.filter->group == "Geometry" || stage.filter->name == "stitch");
  };
  const ImageDesc& own = source.frame.desc;
  if (!result.same_size(own) || std::ranges::any_of(stack.stages, moves_pixels))
    std::erase_if(metadata.tags, [](const Tag& tag) { return tag.directory == Tag::Directory::geotiff; });
  const auto turns = [](const Stage& stage) { return !stage.bypassed && stage.filter->name == "rotate"; };
  if (own.width != own.height && size_of(result) == Size{own.height, own.width} &&
      std::ranges::any_of(stack.stages, turns)) {
    metadata.dpi *= metadata.pixel_aspect;
    metadata.pixel_aspect = 1 / metadata.pixel_aspect;
  }
  return metadata;
}

}  // namespace tt
