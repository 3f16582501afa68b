// What reading and writing OpenEXR share: an open file, and its channels grouped into pictures.
#pragma once

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfMultiPartInputFile.h>

#include "core/error.hpp"
#include "core/view.hpp"
#include "media/bytes.hpp"
#include "media/metadata.hpp"

namespace tt::exr {

using Names = std::vector<std::string>;

/// Says what a picture is that is not linear light.
inline constexpr const char* encoding_attribute = "texeltap:encoding";

/// One of OpenEXR's own attributes that says what a tag of EXIF does.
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

  /// Throws an `Error` for what OpenEXR has thrown while it read from here.
  [[noreturn]] void fail(const Iex::BaseExc& error);

 private:
  const ByteSource& bytes_;
  long long place_ = 0;
  std::string buffer_;  ///< OpenEXR reads a header a byte at a time.
  long long buffer_start_ = 0;
  bool ran_out_ = false;
};

/// Channels that make one picture.
struct Layer {
  int part = 0;
  std::string prefix;  ///< Such as "diffuse.".
  Names channels;      ///< Without the prefix.
  std::string label;

  Names full_names() const;
  bool has_chroma() const { return channels.size() > 2 && channels[1] == "RY"; }
  bool has_alpha() const {
    return channels.size() % 2 == 0 && (channels.back()[0] == 'A' || channels.back()[0] == 'a');
  }

  /// By its names. Depth, normals, ids and the like are not.
  bool is_colour() const;
};

struct File {
  explicit File(const ByteSource& bytes);

  Stream stream;
  std::unique_ptr<Imf::MultiPartInputFile> parts;
  std::vector<Layer> layers;  ///< The finished picture comes first.
};

inline long long width_of(const Imath::Box2i& box) { return 1LL + box.max.x - box.min.x; }
inline long long height_of(const Imath::Box2i& box) { return 1LL + box.max.y - box.min.y; }

/// `view` covers `window`.
Imf::FrameBuffer slices_over(const ImageView& view, const Names& channels, const Imath::Box2i& window,
                             Imf::PixelType type);

}  // namespace tt::exr
