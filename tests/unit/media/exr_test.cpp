// Layers and parts, which the public files lack, written by OpenEXR.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>

#include "core/pixels/format_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/unit/opencv.hpp"

namespace tt::test {
namespace {

using Channels = std::map<std::string, float>;

/// Of one pixel.
std::string exr_file(std::map<std::string, Channels> parts) {
  std::vector<Imf::Header> headers;
  for (const auto& [name, channels] : parts) {
    Imf::Header& header = headers.emplace_back(1, 1);
    if (!name.empty()) header.setName(name);
    header.setType(Imf::SCANLINEIMAGE);
    for (const auto& channel : channels) header.channels().insert(channel.first, Imf::Channel(Imf::FLOAT));
  }
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
    for (int number = 0; auto& entry : parts) {
      Imf::FrameBuffer slices;
      for (auto& [name, value] : entry.second)
        slices.insert(name, Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(&value), 4, 4));
      Imf::OutputPart part(file, number++);
      part.setFrameBuffer(slices);
      part.writePixels(1);
    }
  }
  return stream.str();
}

std::vector<std::string> layers_of(const std::string& bytes) {
  std::vector<std::string> layers(decode_picture(bytes).parts.count);
  for (long long index = 0; std::string & layer : layers) {
    const Picture picture = decode_picture(bytes, {.index = index});
    layer = picture.parts.name(index++) + " =";
    for (const double value : cv::Mat1d(to_mat(picture.frame).reshape(1))) layer += fmt::format(" {}", value);
  }
  return layers;
}

TEST(Exr, GroupsChannelsIntoLayersWithColourFirst) {
  const Channels channels{{"R", 1},   {"G", 2},   {"B", 3},   {"A", 0.5F},   {"Z", 9},
                          {"N.X", 4}, {"N.Y", 5}, {"N.Z", 6}, {"flow.u", 7}, {"flow.v", 8}};
  EXPECT_THAT(layers_of(exr_file({{"", channels}})),
              testing::ElementsAre("R,G,B,A = 1 2 3 0.5", "Z = 9", "N.X,Y,Z = 4 5 6", "flow.u,v = 7 8"));
}

TEST(Exr, ReadsEveryPart) {
  EXPECT_THAT(layers_of(exr_file({{"left", {{"Y", 1}}}, {"right", {{"Y", 2}}}})),
              testing::ElementsAre("left: Y = 1", "right: Y = 2"));
}

}  // namespace
}  // namespace tt::test
