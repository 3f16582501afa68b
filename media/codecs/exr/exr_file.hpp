// Shared by the OpenEXR reader and writer: an open file, with its channels grouped into layers.
#pragma once

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfMultiPartInputFile.h>

#include "core/error.hpp"
#include "core/pixels/view.hpp"
#include "media/bytes.hpp"
#include "media/metadata/metadata.hpp"

namespace tt::exr {

using Names = std::vector<std::string>;

/// The attribute that records the colour encoding of an image that is not linear light.
inline constexpr const char* encoding_attribute = "texeltap:encoding";

/// An OpenEXR attribute, and the EXIF tag that it corresponds to.
struct TextAttribute {
  const char* name;
  Tag::Directory directory;
  std::uint16_t id;
};

inline constexpr std::array<TextAttribute, 6> text_attributes{{{"comments", Tag::Directory::main, 0x10E},
                                                               {"cameraMake", Tag::Directory::main, 0x10F},
                                                               {"cameraModel", Tag::Directory::main, 0x110},
                                                               {"Artist", Tag::Directory::main, 0x13B},
                                                               {"owner", Tag::Directory::main, 0x8298},
                                                               {"capDate", Tag::Directory::exif, 0x9003}}};

class Stream : public Imf::IStream {
 public:
  explicit Stream(const ByteSource& bytes) : IStream(""), bytes_(bytes) {}

  bool read(char to[], int size) override;
  std::uint64_t tellg() override { return place_; }
  void seekg(std::uint64_t place) override { place_ = static_cast<long long>(place); }

  /// Converts an exception that OpenEXR threw while reading this stream, and throws it as an `Error`.
  [[noreturn]] void fail(const Iex::BaseExc& error);

 private:
  const ByteSource& bytes_;
  long long place_ = 0;
  std::string buffer_;  ///< A read buffer, because OpenEXR reads headers a byte at a time.
  long long buffer_start_ = 0;
  bool ran_out_ = false;
};

/// A group of channels that form one image.
struct Layer {
  int part = 0;
  std::string prefix;  ///< The channel names' common prefix, such as "diffuse.".
  Names channels;      ///< The channel names, without the prefix.
  std::string label;

  Names full_names() const;
  bool has_chroma() const { return channels.size() > 2 && channels[1] == "RY"; }
  bool has_alpha() const {
    return channels.size() % 2 == 0 && (channels.back()[0] == 'A' || channels.back()[0] == 'a');
  }

  /// Whether the layer holds colour, judging by its names. Depth, normals, ids and the like do not.
  bool is_colour() const;
};

struct File {
  explicit File(const ByteSource& bytes);

  Stream stream;
  std::unique_ptr<Imf::MultiPartInputFile> parts;
  std::vector<Layer> layers;  ///< The final (beauty) image comes first.
};

inline long long width_of(const Imath::Box2i& box) { return 1LL + box.max.x - box.min.x; }
inline long long height_of(const Imath::Box2i& box) { return 1LL + box.max.y - box.min.y; }

/// Returns an OpenEXR frame buffer whose slices point into `view`, which covers the pixels of `window`.
Imf::FrameBuffer slices_over(const ImageView& view, const Names& channels, const Imath::Box2i& window,
                             Imf::PixelType type);

}  // namespace tt::exr
