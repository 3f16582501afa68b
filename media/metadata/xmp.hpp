#pragma once

#include <functional>
#include <string>

namespace tt {

/// Returns the XMP packet without its preview, its properties about how the image was stored, and any property for
/// which `unwanted` returns true. `unwanted` receives a path such as "exif:GPSLatitude". Throws an `Error` if the
/// packet is corrupt, or if Exempi is not installed.
std::string xmp_without(const std::string& packet, const std::function<bool(const std::string&)>& unwanted);

}  // namespace tt
