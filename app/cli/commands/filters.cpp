#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kind_names{"number", "integer", "choice", "text", "matrix", "image", "file"};

const char* kind_of(const ParamInfo& param) { return kind_names.at(static_cast<int>(param.kind)); }
bool has_range(const ParamInfo& param) { return param.spec.range.low < param.spec.range.high; }

Json describe(const FilterInfo& filter) {
  Json params = Json::array();
  for (const ParamInfo& param : filter.params) {
    Json entry{{"key", param.spec.key}, {"type", kind_of(param)}};
    if (!param.gives_image()) entry["default"] = to_json(param.initial);
    if (param.gives_image()) entry["optional"] = param.spec.optional;
    if (has_range(param)) entry["range"] = {to_json(param.spec.range.low), to_json(param.spec.range.high)};
    if (param.kind == ParamKind::choice) entry["choices"] = param.choices();
    entry["help"] = param.spec.help;
    params.push_back(entry);
  }
  return {{"name", filter.name}, {"group", filter.group}, {"help", filter.help}, {"params", params}};
}

std::string accepted(const ParamInfo& param) {
  if (param.kind == ParamKind::choice) return fmt::format("{}", fmt::join(param.choices(), ", "));
  if (param.kind == ParamKind::image) return param.spec.optional ? "an image, or none" : "an image";
  if (!has_range(param) || param.kind == ParamKind::matrix) return kind_of(param);
  return fmt::format("{:g} to {:g}", param.spec.range.low, param.spec.range.high);
}

void print_filter(const FilterInfo& filter) {
  fmt::print("{}: {}\n", filter.name, filter.help);
  for (const ParamInfo& param : filter.params) {
    const std::string initial = param.gives_image() ? "..." : to_text(param.initial);
    fmt::print("\n  {}={}  ({})\n      {}\n", param.spec.key, initial, accepted(param), param.spec.help);
  }
}

void print_list(std::span<const FilterInfo* const> filters) {
  std::string_view group;
  for (const FilterInfo* const filter : filters) {
    if (filter->group != std::exchange(group, filter->group)) fmt::print("{}\n", group);
    fmt::print("  {:18}{}\n", filter->name, filter->help);
  }
  fmt::print("\n`texeltap filters NAME` gives a filter's parameters.\n");
}

}  // namespace

void run_filters(const Arguments& arguments) {
  std::vector listed = filters_in_group(arguments.filter);
  if (arguments.filter.empty())
    std::ranges::transform(all_filters(), std::back_inserter(listed), [](const FilterInfo& filter) { return &filter; });
  if (!arguments.json) {
    listed.empty() ? print_filter(find_filter(arguments.filter)) : print_list(listed);
    return;
  }
  Json list = Json::array();
  for (const FilterInfo* const filter : listed) list.push_back(describe(*filter));
  fmt::print("{}\n", (listed.empty() ? describe(find_filter(arguments.filter)) : list).dump(2));
}

}  // namespace tt
