#include "media/codecs/exr/exr_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "core/param.hpp"
#include "core/pixels/format_table.hpp"

namespace tt::exr {
namespace {

std::string uppercase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return text;
}

/// Takes the names in `wanted`, in any case, out of `names`, if they are all there.
Names take_group(Names& names, const Names& wanted) {
  Names group;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name, uppercase);
    if (found == names.end()) return {};
    group.push_back(*found);
  }
  for (const std::string& name : group) std::erase(names, name);
  return group;
}

/// Where a channel's own name starts: after the last dot or, in such names as "albedo_R", underscore.
std::size_t start_of_own_name(const std::string& name) {
  const bool suffixed = name.size() > 2 && name.end()[-2] == '_' &&
                        std::string_view("RGBAXYZUVrgbaxyzuv").find(name.back()) != std::string_view::npos;
  return suffixed ? name.size() - 1 : name.rfind('.') + 1;
}

void add_layers(std::vector<Layer>& layers, const Imf::Header& header, int part) {
  std::map<std::string, Names> by_prefix;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    const std::string name = channel.name();
    const std::size_t start = start_of_own_name(name);
    by_prefix[name.substr(0, start)].push_back(name.substr(start));
  }
  for (auto& entry : by_prefix) {
    const std::string& prefix = entry.first;
    Names& names = entry.second;
    const auto add = [&](const Names& group) {
      const std::string label =
          fmt::format("{}{}{}", header.hasName() ? header.name() + ": " : "", prefix, fmt::join(group, ","));
      if (!group.empty()) layers.push_back({part, prefix, group, label});
    };
    for (const char* group : {"R G B A", "R G B", "RED GREEN BLUE ALPHA", "RED GREEN BLUE", "Y RY BY A", "Y RY BY",
                              "X Y Z W", "X Y Z", "U V A", "U V W", "R G", "U V", "X Y", "Y A", "Y"})
      add(take_group(names, split(group, " ")));
    for (const std::string& name : names) add({name});
  }
}

/// Lower for a layer that is more likely the finished picture.
int rank_of(const Layer& layer, const Imf::Header& header) {
  const Names finished{"COMPOSITE", "COMBINED", "BEAUTY", "RGBA", "RGB", "FINALIMAGE", "FINAL", "CI", "C", "COLOR"};
  if (!layer.is_colour()) return 2 * static_cast<int>(finished.size());
  const Names words = split(uppercase(layer.prefix.empty() && header.hasName() ? header.name() : layer.prefix), "._");
  if (words.empty()) return layer.channels.size() > 2 ? -1 : static_cast<int>(finished.size());
  return static_cast<int>(std::ranges::find(finished, words.back()) - finished.begin());
}

/// Opening a file reads a table whose length the first header gives, so that header is checked alone.
void check_first_size(Stream& stream) {
  std::array<int, 2> signature_and_version{};
  stream.read(reinterpret_cast<char*>(signature_and_version.data()), sizeof(signature_and_version));
  Imf::Header header;
  header.readFrom(stream, signature_and_version[1]);
  check_size(width_of(header.dataWindow()), height_of(header.dataWindow()));
  stream.seekg(0);
}

}  // namespace

bool Stream::read(char to[], int size) {
  constexpr int buffer_size = 1 << 12;
  const std::span bytes(to, std::max(size, 0));
  std::size_t given = 0;
  if (size >= buffer_size || place_ < 0) {
    given = bytes_.read(place_, bytes);
  } else {
    if (place_ < buffer_start_ || place_ - buffer_start_ > std::ssize(buffer_) - size)
      buffer_ = bytes_.read(buffer_start_ = place_, buffer_size);
    given = buffer_.copy(to, bytes.size(), place_ - buffer_start_);
  }
  place_ += static_cast<long long>(given);
  // OpenEXR 3.3 reads its header in blocks, and takes what there was of one that threw.
  if (std::cmp_not_equal(given, size)) {
    ran_out_ = true;
    throw Iex::InputExc("the file is cut short");
  }
  return place_ < bytes_.size();
}

void Stream::fail(const Iex::BaseExc& error) {
  if (std::exchange(ran_out_, false)) throw Error("damaged OpenEXR: the file is cut short");
  const std::string_view cause = error.what();
  const std::size_t after_name = cause.rfind("\"\". ");  // OpenEXR was given no name for the file.
  throw Error("damaged or unsupported OpenEXR: {}",
              cause.substr(after_name == std::string_view::npos ? 0 : after_name + 4));
}

Names Layer::full_names() const {
  Names names;
  for (const std::string& name : channels) names.push_back(prefix + name);
  return names;
}

bool Layer::is_colour() const {
  const std::string name = uppercase(label);
  const auto mentions = [&](const char* word) { return name.find(word) != std::string::npos; };
  constexpr std::array data_words{"DEPTH",  "NORMAL",   "CRYPTO", "POSITION", "VECTOR",
                                  "MOTION", "VELOCITY", "INDEX",  "MASK"};
  const Names words = split(name, ".:_ ");
  const auto has_word = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (std::ranges::any_of(data_words, mentions) ||
      std::ranges::any_of(std::array{"N", "P", "ID", "UV", "OBJECTID", "MATERIALID"}, has_word))
    return false;
  const std::string first = uppercase(channels[0]);
  return first == "Y" || (channels.size() > 2 && first[0] == 'R');
}

File::File(const ByteSource& bytes) : stream(bytes) {
  try {
    check_first_size(stream);
    parts = std::make_unique<Imf::MultiPartInputFile>(stream, 0, false);
  } catch (const Iex::BaseExc& error) {
    stream.fail(error);
  }
  for (int part = 0; part < parts->parts(); ++part) add_layers(layers, parts->header(part), part);
  if (layers.empty()) throw Error("damaged OpenEXR: it has no channels");
  const auto main = std::ranges::min_element(
      layers, {}, [&](const Layer& layer) { return rank_of(layer, parts->header(layer.part)); });
  std::rotate(layers.begin(), main, main + 1);
}

Imf::FrameBuffer slices_over(const ImageView& view, const Names& channels, const Imath::Box2i& window,
                             Imf::PixelType type) {
  const Format format = view.desc.format;
  Imf::FrameBuffer slices;
  for (int lane = 0; const std::string& name : channels) {
    slices.insert(name, Imf::Slice::Make(type, view.data + size_of(format.sample) * lane++, window, format.pixel_size(),
                                         view.pitch));
  }
  return slices;
}

}  // namespace tt::exr
