#include "kernels/filter_info.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "core/text.hpp"
#include "kernels/expression/filter.hpp"
#include "kernels/pass.hpp"

namespace tt {
namespace {

// One `info_of` and one `assign` for each type that a parameter may have.

ParamInfo info_of(const ParamSpec& spec, float value) { return {spec, ParamKind::real, widen(value)}; }
ParamInfo info_of(const ParamSpec& spec, Input /*value*/) {
  return {spec, spec.file ? ParamKind::file : ParamKind::image, std::string()};
}

ParamInfo info_of(const ParamSpec& spec, std::integral auto value) {
  return {spec, ParamKind::integer, static_cast<double>(value)};
}

template <class Choice>
  requires std::is_enum_v<Choice>
ParamInfo info_of(const ParamSpec& spec, Choice value) {
  return {spec, ParamKind::choice, split(spec.choices, "|").at(static_cast<std::size_t>(value))};
}

template <int Capacity>
ParamInfo info_of(const ParamSpec& spec, const Text<Capacity>& value) {
  return {spec, ParamKind::text, std::string(value.letters), Capacity};
}

template <int Capacity>
ParamInfo info_of(const ParamSpec& spec, const Matrix<Capacity>& value) {
  NumberRows rows(value.rows);
  for (int i = 0; i < value.rows * value.columns; ++i) rows[i / value.columns].push_back(widen(value.values[i]));
  return {spec, ParamKind::matrix, rows, Capacity};
}

template <class Number>
  requires std::is_arithmetic_v<Number>
void assign(Number& member, const ParamSpec& /*spec*/, const Value& value) {
  member = static_cast<Number>(std::get<double>(value));
}

template <class Choice>
  requires std::is_enum_v<Choice>
void assign(Choice& member, const ParamSpec& spec, const Value& value) {
  const auto choices = split(spec.choices, "|");
  member = static_cast<Choice>(std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
}

template <int Capacity>
void assign(Text<Capacity>& member, const ParamSpec& /*spec*/, const Value& value) {
  member = {};
  std::get<std::string>(value).copy(member.letters, Capacity);
}

template <int Capacity>
void assign(Matrix<Capacity>& member, const ParamSpec& /*spec*/, const Value& value) {
  const auto& rows = std::get<NumberRows>(value);
  member = {static_cast<int>(rows.size()), static_cast<int>(rows.at(0).size()), {}};
  float* next = member.values;
  for (const auto& row : rows) next = std::ranges::copy(row, next).out;
}

/// `values` have passed `ParamInfo::check`. `inputs` describes the image parameters, and may be empty.
template <class Filter>
Filter with_values(std::span<const Value> values, std::span<const ImageDesc> inputs) {
  Filter filter;
  std::size_t index = 0;
  int slot = 0;
  const auto set = [&]<class Member, class Owner>(Member Owner::* member, const ParamSpec& spec) {
    if constexpr (std::is_same_v<Member, Input>) {
      filter.*member = {slot, inputs.empty() ? ImageDesc{} : inputs[slot]};
      ++slot;
    } else {
      assign(filter.*member, spec, values[index]);
    }
    ++index;
  };
  Filter::describe(set);
  if constexpr (requires { filter.value_error(); }) {
    if (const char* error = filter.value_error()) throw UsageError("{}", error);
  }
  return filter;
}

void check_sizes(const ImageDesc& image, std::span<const ImageDesc> inputs) {
  for (const ImageDesc& input : inputs) {
    if (input.width == 0 || input.same_size(image)) continue;
    throw Error("its images must be the same size, but one is {}x{} and another {}x{}", image.width, image.height,
                input.width, input.height);
  }
}

template <class Filter>
int plan_filter(PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs) {
  if constexpr (requires { Filter::reads_as(Colour{}); })
    image = passes.converted(image, Filter::reads_as(passes.desc(image).colour));
  std::vector<ImageDesc> descs(inputs.size());
  std::vector<int> bound(inputs.size(), image);  // An input that was left out is never read.
  std::size_t slot = 0;
  const auto bind = [&]<class Member, class Owner>(Member Owner::* /*member*/, const ParamSpec& spec) {
    if (!std::is_same_v<Member, Input>) return;
    if (const int given = inputs[slot]; given != FilterInfo::no_image) {
      bound[slot] = spec.picture ? passes.converted(given, passes.desc(image).colour) : given;
      descs[slot] = passes.desc(bound[slot]);
    }
    ++slot;
  };
  Filter::describe(bind);
  const auto filter = with_values<Filter>(values, descs);
  const ImageDesc input = passes.desc(image);
  if constexpr (Pointwise<Filter>) check_sizes(input, descs);
  if constexpr (requires { filter.input_error(input); }) {
    if (const char* error = filter.input_error(input)) {
      std::string images = name_of(input);
      for (const ImageDesc& desc : descs) images += desc.width > 0 ? ", " + name_of(desc) : "";
      throw Error("{} (it reads {})", error, images);
    }
  }

  const bool was_premultiplied = input.alpha == Alpha::premultiplied;
  if constexpr (!requires { Filter::averages; } && !requires { Filter::picks; }) image = passes.straight(image);
  PassList::FilterCall call{image, bound, static_cast<int>(passes.images.size())};
  if constexpr (requires { filter.plan(passes, image, bound); }) {
    image = filter.plan(passes, image, bound);
  } else if constexpr (Recipe<Filter>) {
    image = filter.plan(passes, image);
  } else {
    image = passes.add(filter, image, bound);
  }

  call.end = static_cast<int>(passes.images.size());
  passes.calls.push_back(std::move(call));
  if constexpr (requires { Filter::measures; }) passes.images[image].colour = plain_data;
  const Alpha alpha = passes.desc(image).alpha;
  if (was_premultiplied && alpha == Alpha::straight) return passes.add(Premultiply{}, image);
  return was_premultiplied ? image : passes.straight(image);
}

template <class Filter>
int reach_of(std::span<const Value> values) {
  if constexpr (requires(Filter filter) { filter.reach(); }) {
    const auto filter = with_values<Filter>(values, {});
    if constexpr (requires { filter.border; }) return filter.border == Border::wrap ? whole_reach : filter.reach();
    return filter.reach();
  }
  return Pointwise<Filter> ? 0 : whole_reach;
}

template <class Filter>
FilterInfo info_of() {
  constexpr bool temporal = requires { Filter::temporal; };
  FilterInfo info{.name = Filter::about.name,
                  .group = Filter::about.group,
                  .help = Filter::about.help,
                  .temporal = temporal,
                  .check = [](std::span<const Value> values) { with_values<Filter>(values, {}); },
                  .plan = plan_filter<Filter>,
                  .reach = reach_of<Filter>,
                  .type = &typeid(Filter)};
  if constexpr (requires { Filter::result_sample; }) info.result_sample = Filter::result_sample;
  if constexpr (requires(Filter filter) { filter.result_scale(); })
    info.result_scale = [](std::span<const Value> values) { return with_values<Filter>(values, {}).result_scale(); };
  const auto add = [&](auto member, const ParamSpec& spec) { info.params.push_back(info_of(spec, Filter{}.*member)); };
  Filter::describe(add);
  return info;
}

template <class... Filters>
std::vector<FilterInfo> info_of(List<Filters...> /*filters*/) {
  std::vector all{info_of<Filters>()...};
  const auto expression = expression_filter();
  all.insert(std::ranges::find(all, expression->group, &FilterInfo::group), *expression);
  return all;
}

}  // namespace

std::size_t FilterInfo::index_of(std::string_view key) const {
  std::vector<std::string> keys;
  for (const ParamInfo& param : params) {
    if (param.spec.key == key) return keys.size();
    keys.emplace_back(param.spec.key);
  }
  keys.insert(keys.end(), {"name", "from"});
  throw UsageError("unknown key '{}'; {}", key, suggest(key, keys));
}

std::span<const FilterInfo> all_filters() {
  static const std::vector<FilterInfo> filters = info_of(Catalogue{});
  return filters;
}

std::vector<const FilterInfo*> filters_in_group(std::string_view group) {
  std::vector<const FilterInfo*> found;
  for (const FilterInfo& filter : all_filters()) {
    if (lowercase(filter.group) == lowercase(group)) found.push_back(&filter);
  }
  return found;
}

const FilterInfo& find_filter(std::string_view name) {
  std::vector<std::string> names;
  for (const FilterInfo& filter : all_filters()) {
    if (filter.name == name) return filter;
    names.push_back(filter.name);
  }
  if (const auto group = filters_in_group(name); !group.empty()) {
    names.resize(group.size());
    std::ranges::transform(group, names.begin(), &FilterInfo::name);
    throw UsageError("'{}' is a group of filters; choose one of {}", name, fmt::join(names, ", "));
  }
  throw UsageError("unknown filter '{}'; {}", name, suggest(name, names));
}

}  // namespace tt
