#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.hpp"
#include "core/error.hpp"
#include "core/pixels/lut_layout.hpp"
#include "core/pixels/rgba.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

constexpr long long most_parts_named = 64;

Json describe_table(const Frame& table) {
  const Rgba sizes = table.view().row<Rgba>(0)[LutLayout::sizes];
  return {{"size_1d", static_cast<int>(sizes.r)}, {"size_3d", static_cast<int>(sizes.g)}};
}

Json describe_picture(const SourceSpec& source, const Picture& picture) {
  constexpr std::array alphas{"none", "opaque", "straight", "premultiplied"};
  const ImageDesc& desc = picture.frame.desc;
  const Colour colour = desc.colour;
  const bool described = colour.kind == Colour::Kind::described;
  Json parts = Json::array();
  for (long long part = 0; picture.parts.count > 1 && part < std::min(picture.parts.count, most_parts_named); ++part)
    parts.push_back(picture.parts.name(part));
  return {{"width", desc.width},
          {"height", desc.height},
          {"channels", desc.format.channels},
          {"type", name_of(desc.format.sample)},
          {"alpha", alphas.at(static_cast<int>(desc.alpha))},
          {"linear", desc.colour.linear()},
          {"color", name_of(colour)},
          {"primaries", described ? Json(name_of(colour.primaries)) : Json()},
          {"transfer", described ? Json(name_of(colour.transfer)) : Json()},
          {"peak", colour.peak_nits > 0 ? Json(colour.peak_nits) : Json()},
          {"profile", colour.kind == Colour::Kind::profiled ? Json(name_of(colour)) : Json()},
          {"aspect", picture.metadata.pixel_aspect != 1 ? Json(picture.metadata.pixel_aspect) : Json()},
          {"dpi", picture.metadata.dpi > 0 ? Json(std::round(picture.metadata.dpi * 10) / 10) : Json()},
          {"axes", picture.axes ? Json(name_of(*picture.axes)) : Json()},
          {"index", source.reading.index},
          {"count", picture.parts.count},
          {"parts", parts},
          {"notes", picture.notes}};
}

Json describe_motion(const Motion& motion) {
  return {{"duration", motion.duration > 0 ? Json(motion.duration) : Json()},
          {"rate", motion.rate},
          {"aspect", motion.pixel_aspect}};
}

std::string plain(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_plainly(const Json& facts) {
  const bool one_part = facts.value("count", 1) == 1;
  for (const auto& [key, value] : facts.items()) {
    if (value.is_null() || (one_part && (key == "index" || key == "count"))) continue;
    if (!value.is_array()) fmt::print("{:10}{}\n", key, plain(value));
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
      fmt::print("{:10}{}{}\n", i == 0 ? key : "", key == "parts" ? fmt::format("{}: ", i) : "", plain(value[i]));
  }
}

}  // namespace

void run_info(const Arguments& arguments) {
  const SourceSpec& source = arguments.sources.at(0);
  const Picture picture = source.load();
  Json facts{{"file", source.name.text}, {"format", picture.format}};
  facts.update(picture.format == cube_format ? describe_table(picture.frame) : describe_picture(source, picture));
  if (picture.motion) facts.update(describe_motion(*picture.motion));
  arguments.json ? fmt::print("{}\n", facts.dump(2, ' ', false, Json::error_handler_t::replace)) : print_plainly(facts);
}

}  // namespace tt
