#include "media/metadata/xmp.hpp"

#include <exempi/xmp.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <vector>

#include "core/platform/late_library.hpp"

namespace tt {
namespace {

const LateLibrary& exempi() {
  static const LateLibrary library("XMP", TEXELTAP_LIBEXEMPI);
  return library;
}

/// Other pictures, in any maker's schema, and what is no longer true. Camera Raw's settings would be applied again.
bool is_outdated(const std::string& schema, const std::string& path, std::string_view value) {
  constexpr std::array names{"Thumbnail",    "Preview",          ":Orientation",     ":ImageWidth",
                             ":ImageLength", ":PixelXDimension", ":PixelYDimension", ":BitsPerSample",
                             ":ICCProfile",  ":ColorMode",       ":ColorSpace",      ":HasExtendedXMP"};
  constexpr std::array schemas{"hdr-gain-map",         "HDRGainMap",        "photos/1.0/image",   "photos/1.0/depthmap",
                               "photos/1.0/container", "photos/1.0/camera", "camera-raw-settings"};
  const auto within = [](const std::string& text) {
    return [&](const char* part) { return text.find(part) != std::string::npos; };
  };
  const bool encoded_picture = value.starts_with("/9j/") || value.starts_with("iVBORw0KGgo");
  return encoded_picture || std::ranges::any_of(names, within(path)) || std::ranges::any_of(schemas, within(schema));
}

}  // namespace

std::string xmp_without(const std::string& packet, const std::function<bool(const std::string&)>& unwanted) {
  static std::mutex mutex;  // Exempi keeps its prefixes in one table.
  const std::lock_guard lock(mutex);
  static const bool started = TT_LATE(exempi, xmp_init)();
  const auto xmp = owned(TT_LATE(exempi, xmp_new_empty)(), TT_LATE(exempi, xmp_free));
  if (!started || !TT_LATE(exempi, xmp_parse)(xmp.get(), packet.data(), std::min(packet.size(), packet.find('\0'))))
    throw Error("it is damaged");

  const auto new_string = [] { return owned(TT_LATE(exempi, xmp_string_new)(), TT_LATE(exempi, xmp_string_free)); };
  const auto text_of = [](const auto& string) { return std::string(TT_LATE(exempi, xmp_string_cstr)(string.get())); };
  const std::array strings{new_string(), new_string(), new_string()};
  std::vector<std::pair<std::string, std::string>> dropped;
  {
    const auto all = owned(TT_LATE(exempi, xmp_iterator_new)(xmp.get(), nullptr, nullptr, XMP_ITER_PROPERTIES),
                           TT_LATE(exempi, xmp_iterator_free));
    for (std::uint32_t options = 0; TT_LATE(exempi, xmp_iterator_next)(all.get(), strings[0].get(), strings[1].get(),
                                                                       strings[2].get(), &options);) {
      const std::string schema = text_of(strings[0]);
      const std::string path = text_of(strings[1]);
      if (!path.empty() && (unwanted(path) || is_outdated(schema, path, text_of(strings[2]))))
        dropped.emplace_back(schema, path);
    }
  }
  // From the last, so that no item of an array moves up before its turn.
  std::ranges::reverse(dropped);
  for (const auto& [schema, path] : dropped) {
    if (!TT_LATE(exempi, xmp_delete_property)(xmp.get(), schema.c_str(), path.c_str()))
      throw Error("Exempi cannot take {} out of it", path);
  }
  if (!TT_LATE(exempi, xmp_serialize)(xmp.get(), strings[0].get(), XMP_SERIAL_USECOMPACTFORMAT, 1))
    throw Error("Exempi cannot write it");
  return text_of(strings[0]);
}

}  // namespace tt
