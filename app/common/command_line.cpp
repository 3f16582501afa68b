#include "app/common/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace tt {

std::string shell_quoted(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=:,./%@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && !word.starts_with('=') && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return quoted + '\'';
}

std::string command_line(const SourceSpec& source, Preset preset) {
  auto& stages = preset.stack.stages;
  for (std::size_t place = stages.size(); place-- > 0;) {
    // The last stage's `from` chooses the result even when it is bypassed, so a filter that changes nothing stands in.
    if (stages[place].bypassed && place + 1 == stages.size() && !stages[place].from.empty()) {
      const Stage bypassed = std::exchange(stages[place], Stage::of("exposure"));
      std::tie(stages[place].name, stages[place].from) = std::tie(bypassed.name, bypassed.from);
    }
    if (stages[place].bypassed) preset.stack.remove(place);
  }

  std::string line = "texeltap";
  const auto add = [&](std::string_view word) { line += fmt::format(" {}", shell_quoted(word)); };
  const auto add_options = [&](const SourceName& name) {
    for (const auto& [key, value] : name.options) line += fmt::format(" --{} {}", key, shell_quoted(value));
  };
  // A file's name could pass for a flag or a command.
  const std::string& text = source.name.text;
  add(source.on_disk() && (text.starts_with('-') || text.find_first_of("./") == std::string::npos)
          ? fmt::format("./{}", text)
          : text);
  add_options(source.name);
  for (const auto& [name, input] : preset.inputs) {
    if (!preset.stack.mentions(name)) continue;
    add("--input");
    add(fmt::format("{}={}", name, input.text));
    add_options(input);
  }
  for (const Stage& stage : stages) {
    add("-f");
    add(to_text(stage));
  }
  return line;
}

}  // namespace tt
