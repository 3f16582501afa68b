#include "kernels/user/plain/host_code.hpp"

#include <algorithm>

namespace tt::rtc {
namespace {

constexpr int deepest_lookup = 6;

bool starts_with(Tokens tokens, std::initializer_list<std::string_view> start) {
  return tokens.size() >= start.size() && std::equal(start.begin(), start.end(), tokens.begin());
}

bool holds(const Declaration& function, const std::string_view* token) {
  return function.kind == Declaration::Kind::function && token >= function.body.data() &&
         token < function.body.data() + function.body.size();
}

/// Up to the end of the statement or of the list's item.
Tokens expression_at(Tokens tokens) {
  std::size_t end = 0;
  while (end < tokens.size() && tokens[end].find_first_of(";,)}") != 0)
    end = tokens[end].find_first_of("({[") == 0 ? after_closing(tokens, end) : end + 1;
  return tokens.first(end);
}

}  // namespace

HostCode::HostCode(const Outline& outline, const Declaration& kernel)
    : outline_(outline), launch_at_(outline.tokens.size()) {
  const Tokens all = outline.tokens;
  for (std::size_t i = 0; i + 1 < all.size() && configuration.empty(); ++i) {
    if (all[i] != kernel.name() || all[i + 1] != "<") continue;
    Tokens rest = all.subspan(i + 1);
    if (!starts_with(rest, {"<", "<", "<"})) {
      template_arguments = comma_list(inside(rest, 0), true);
      rest = rest.subspan(after_closing(rest, 0));
    }
    constexpr std::array<std::string_view, 4> closing{">", ">", ">", "("};
    const auto end = std::ranges::search(rest, closing).begin();
    if (!starts_with(rest, {"<", "<", "<"}) || end == rest.end()) continue;
    configuration = comma_list({rest.begin() + 3, end}, false);
    arguments = comma_list(inside(rest, end - rest.begin() + 3), false);
    launch_at_ = i;
  }
  follow_callers();
  for (Tokens& argument : template_arguments)
    argument = argument.size() == 1 && passed_.contains(argument[0]) ? passed_.at(argument[0]) : argument;
}

/// Goes up from the launch through each function's first call.
void HostCode::follow_callers() {
  const Tokens all = outline_.tokens;
  for (std::size_t place = launch_at_, depth = 0; place < all.size() && depth < deepest_lookup; ++depth) {
    const auto function = std::ranges::find_if(
        outline_.declarations, [&](const Declaration& declaration) { return holds(declaration, &all[place]); });
    if (function == outline_.declarations.end()) return;
    const auto call = std::ranges::find_if(all, [&](const std::string_view& token) {
      return token == function->name() && &token < &all.back() && (&token)[1].find_first_of("(<") == 0 &&
             std::ranges::any_of(outline_.declarations, [&](const Declaration& other) { return holds(other, &token); });
    });
    place = call - all.begin();
    if (call == all.end()) return;
    std::map<std::string_view, Tokens> given;
    std::size_t open = place + 1;
    for (const Tokens parameters : {function->template_parameters, function->parameters}) {
      if (open >= all.size() || (all[open] == "<") == (parameters.data() == function->parameters.data())) continue;
      const std::vector<Tokens> names = comma_list(parameters, true);
      const std::vector<Tokens> values = comma_list(inside(all, open), all[open] == "<");
      for (std::size_t i = 0; i < std::min(names.size(), values.size()); ++i)
        given[declared_name(names[i])] = values[i];
      open = after_closing(all, open);
    }
    for (auto& [name, value] : passed_) value = value.size() == 1 && given.contains(value[0]) ? given[value[0]] : value;
    if (depth == 0) passed_ = given;
  }
}

/// What follows `name =`, or the brackets of `dim3 name(...)`. The last one before the launch counts, or else the first
/// after it.
Tokens HostCode::definition_of(Tokens name) const {
  if (const auto passed = passed_.find(name.size() == 1 ? name[0] : "");
      passed != passed_.end() && !std::ranges::equal(passed->second, name))
    return passed->second;
  const Tokens all = outline_.tokens;
  Tokens found;
  for (std::size_t i = 1; i + name.size() + 1 < all.size() && (i < launch_at_ || found.empty()); ++i) {
    if (!std::ranges::equal(name, all.subspan(i, name.size())) || all[i - 1] == "." || all[i - 1] == ">") continue;
    Tokens rest = all.subspan(i + name.size());
    const bool constructs = (rest[0] == "(" || rest[0] == "{") && (all[i - 1] == "dim3" || all[i - 1] == ",");
    while (!rest.empty() && rest[0] == "[") rest = rest.subspan(after_closing(rest, 0));
    const auto is_device_code = [&](const Declaration& function) {
      return holds(function, &all[i]) && outline_.marked(function.head, {"__global__", "__device__"});
    };
    if ((constructs || (starts_with(rest, {"="}) && !starts_with(rest, {"=", "="}))) &&
        std::ranges::none_of(outline_.declarations, is_device_code))
      found = expression_at(rest.subspan(constructs ? 0 : 1));
  }
  return found;
}

std::vector<Tokens> HostCode::dimensions_of(Tokens expression, int depth) const {
  if (starts_with(expression, {"dim3"})) expression = expression.subspan(1);
  if (expression.empty() || depth > deepest_lookup) return {};
  if (expression[0].find_first_of("({") == 0 && after_closing(expression, 0) == expression.size())
    return comma_list(inside(expression, 0), false);
  if (expression.size() == 1 && is_identifier(expression[0]) && !outline_.macros.contains(expression[0]))
    return dimensions_of(definition_of(expression), depth + 1);
  return {expression};
}

std::optional<Quantity> HostCode::named(const std::string& name, int depth) const {
  if (const auto macro = outline_.macros.find(name); macro != outline_.macros.end())
    return macro->second.definitions == 1 ? value_of(macro->second.body, depth) : std::nullopt;
  const std::vector<std::string_view> tokens = tokens_of(name);
  if (const Tokens definition = definition_of(tokens); !definition.empty()) return value_of(definition, depth);
  const std::size_t axis = tokens.size() == 3 ? std::string_view("xyz").find(tokens[2]) : std::string_view::npos;
  const std::vector<Tokens> dimensions =
      axis < 3 ? dimensions_of(Tokens(tokens).first(1), depth) : std::vector<Tokens>();
  if (dimensions.empty()) return std::nullopt;
  return axis < dimensions.size() ? value_of(dimensions[axis], depth) : Quantity{1, true};
}

std::optional<Quantity> HostCode::value_of(Tokens expression) const { return value_of(expression, 0); }

std::optional<Quantity> HostCode::value_of(Tokens expression, int depth) const {
  if (depth > deepest_lookup) return std::nullopt;
  return evaluate(expression, [&](const std::string& name) { return named(name, depth + 1); });
}

std::optional<std::array<int, 3>> HostCode::block() const {
  if (configuration.size() < 2) return std::nullopt;
  const std::vector<Tokens> dimensions = dimensions_of(configuration[1], 0);
  std::array block{1, 1, 1};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::optional<Quantity> length = axis < dimensions.size() ? value_of(dimensions[axis]) : Quantity{1};
    if (dimensions.empty()) length = named(spelling(configuration[1]) + '.' + "xyz"[axis], 0);
    if (dimensions.empty() && axis > 0 && !length) length = Quantity{1};
    if (!length || length->value < 1 || length->value > 1024) return std::nullopt;
    block.at(axis) = static_cast<int>(length->value);
  }
  return block;
}

std::vector<double> HostCode::numbers_copied_to(std::string_view name) const {
  const Tokens all = outline_.tokens;
  for (std::size_t i = 0; i + 1 < all.size(); ++i) {
    const std::vector<Tokens> copy =
        all[i].starts_with("cudaMemcpy") ? comma_list(inside(all, i + 1), false) : std::vector<Tokens>();
    if (copy.size() < 3 || spelling(copy[0]) != name) continue;
    const auto from = std::ranges::find_if(copy[1], is_identifier);
    std::vector<double> numbers;
    const std::function<bool(Tokens)> add = [&](Tokens item) {
      if (starts_with(item, {"{"})) return std::ranges::all_of(comma_list(inside(item, 0), false), add);
      const std::optional<Quantity> number = value_of(item);
      if (number) numbers.push_back(number->value);
      return number.has_value();
    };
    if (from != copy[1].end() && add(definition_of({from, 1}))) return numbers;
  }
  return {};
}

std::string HostCode::pointee_of(std::string_view name) const {
  const Tokens before = Tokens(outline_.tokens).first(launch_at_);
  for (std::size_t i = before.size(); i-- > 1;) {
    if (before[i] != name || before[i - 1] != "*") continue;
    std::size_t end = i - 1;
    while (end > 3 && before[end - 1] == ",") {  // As in `float *a = nullptr, *b`.
      for (end -= 2; end > 0 && before[end] != "*";) --end;
    }
    std::size_t start = end;
    while (start > 0 && is_identifier(before[start - 1]) && before[start - 1] != "const") --start;
    if (start < end) return spelling(before.subspan(start, end - start));
  }
  return {};
}

bool HostCode::keeps_opencv_order() const {
  const Tokens all = outline_.tokens;
  const auto converts = [](std::string_view token) { return token.find("2RGB") != std::string_view::npos; };
  return (mentions(all, "Mat") || mentions(all, "GpuMat") || mentions(all, "IplImage")) &&
         std::ranges::none_of(all, converts);
}

std::string_view HostCode::assigned_to(std::string_view name) const {
  const Tokens all = outline_.tokens;
  for (std::size_t i = 0; i + 1 < all.size(); ++i) {
    if (all[i] != name) continue;
    const std::size_t next = all[i + 1] == "[" ? after_closing(all, i + 1) : i + 1;
    if (next + 1 < all.size() && all[next] == "=") return all[next + 1];
  }
  return {};
}

}  // namespace tt::rtc
