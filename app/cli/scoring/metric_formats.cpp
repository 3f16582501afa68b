#include "app/cli/scoring/metric_formats.hpp"

#include "core/pixels/exact.hpp"

namespace tt {

nlohmann::ordered_json to_json(const Comparison& comparison) {
  using Json = nlohmann::ordered_json;
  Json json{{"max_abs", comparison.max_abs},
            {"psnr", comparison.psnr},
            {"ssim", comparison.ssim},
            {"differing_pixels", comparison.differing},
            {"pixels", comparison.pixels},
            {"worst", comparison.worst ? Json{{"x", comparison.worst->x}, {"y", comparison.worst->y}} : Json()}};
  if (comparison.flip) json["flip"] = *comparison.flip;
  if (comparison.endpoint_error) json["endpoint_error"] = *comparison.endpoint_error;
  return json;
}

nlohmann::ordered_json to_json(const Score& score) {
  nlohmann::ordered_json json{{"name", score.name}};
  json.update(to_json(score.comparison));
  return json;
}

std::string json_text(const nlohmann::ordered_json& json, int indent) {
  return json.dump(indent, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string text_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(",\"\r\n") == std::string_view::npos ? cell : fmt::format("\"{}\"", cell);
}

std::string number_cell(double value) { return std::isnan(value) ? "" : fmt::format("{:.7g}", value); }

void refuse_rounded(const DataItem& item) {
  refuse_rounded(item.source_path, item.frames.front().frame);
  if (!item.reference_path.empty()) refuse_rounded(item.reference_path, item.frames.back().frame);
}

}  // namespace tt
