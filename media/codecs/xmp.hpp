#pragma once

#include <functional>
#include <string>

namespace tt {

/// An XMP packet with no preview, nothing on how its picture was stored, and no property for whose path, such as
/// "exif:GPSLatitude", `unwanted` is true. Throws an `Error` if it is damaged, or Exempi is missing.
std::string xmp_without(const std::string& packet, const std::function<bool(const std::string&)>& unwanted);

}  // namespace tt
