#include "kernels/user/build_options.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "kernels/user/arithmetic.hpp"
#include "kernels/user/outline.hpp"

namespace tt::rtc {

ParamInfo& BuildOptions::add(ParamInfo param) {
  for (const char** const text : {&param.spec.key, &param.spec.choices, &param.spec.help})
    *text = texts->emplace_back(*text).c_str();
  return params.emplace_back(std::move(param));
}

Value BuildOptions::setting(ParamInfo param) {
  // A file's own parameter keeps its key.
  const auto same_key = [&](const ParamInfo& other) { return std::string_view(other.spec.key) == param.spec.key; };
  if (std::ranges::any_of(params, same_key)) return param.initial;
  param.of_build = true;
  const ParamInfo& added = add(std::move(param));
  try {
    const auto found = settings_.find(added.spec.key);
    return found == settings_.end() ? added.initial : added.parse(found->second);
  } catch (const UsageError&) {
    return added.initial;  // The stage reports it, as a value that has no place.
  }
}

std::string BuildOptions::choose(const std::string& key, std::string_view choices, std::string_view initial,
                                 const std::string& help) {
  const std::string all = initial == open ? fmt::format("{}|{}", open, choices) : std::string(choices);
  return std::get<std::string>(setting(
      {{.key = key.c_str(), .choices = all.c_str(), .help = help.c_str()}, ParamKind::choice, std::string(initial)}));
}

std::string BuildOptions::text(const std::string& key, const std::string& initial, const std::string& help) {
  constexpr int longest = 200;
  return std::get<std::string>(
      setting({{.key = key.c_str(), .help = help.c_str()}, ParamKind::text, initial, longest}));
}

int BuildOptions::count(const std::string& key, int initial, Range range, const std::string& help) {
  const double held = std::clamp<double>(initial, range.low, range.high);
  return static_cast<int>(std::get<double>(
      setting({{.key = key.c_str(), .range = range, .help = help.c_str()}, ParamKind::integer, held})));
}

std::string BuildOptions::with_defines(std::string code, const std::function<bool(std::string_view)>& used) {
  std::map<std::size_t, std::pair<std::size_t, std::string>> changes;  // By place: the length, and what replaces it.
  const Outline outline(code);
  for (const auto& [name, macro] : outline.macros) {
    const auto is_number = [](std::string_view token) {
      return std::isdigit(static_cast<unsigned char>(token[0])) != 0 || token[0] == '.';
    };
    if (macro.definitions != 1 || macro.takes_arguments || std::ranges::count_if(macro.body, is_number) != 1 ||
        !used(name))
      continue;
    const auto own = evaluate(macro.body, [](const std::string& /*name*/) { return std::nullopt; });
    if (!own || std::abs(own->value) > 2e9) continue;
    const std::string key(name);
    const double value =
        std::get<double>(setting({{.key = key.c_str(), .range = {-2e9, 2e9}, .help = "A #define of the file."},
                                  own->whole ? ParamKind::integer : ParamKind::real,
                                  own->value}));
    if (value == own->value) continue;
    const std::string_view literal = *std::ranges::find_if(macro.body, is_number);
    const std::string_view suffix = literal.substr(literal.find_last_not_of(own->whole ? "uUlL" : "fF") + 1);
    const std::string number =
        own->whole ? fmt::format("{:.0f}{}", value, suffix) : fmt::format("{:#}{}", value, suffix);
    changes[macro.body.front().data() - code.data()] = {macro.body.back().end() - macro.body.front().begin(),
                                                        value < 0 ? fmt::format("({})", number) : number};
  }
  for (const auto& [place, change] : std::views::reverse(changes)) code.replace(place, change.first, change.second);
  return code;
}

}  // namespace tt::rtc
