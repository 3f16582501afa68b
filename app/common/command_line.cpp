#include "app/common/command_line.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace tt {

namespace {

/// `escape` is how the language spells a control character.
std::string stage_literals(const Stack& stack, fmt::format_string<int> escape) {
  std::vector<std::string> literals;
  for (const Stage& stage : without_bypassed(stack).stages) {
    std::string& literal = literals.emplace_back("\"");
    for (const unsigned char letter : to_text(stage)) {
      if (letter == '"' || letter == '\\') literal += '\\';
      literal += letter < ' ' ? fmt::format(escape, int{letter}) : std::string(1, static_cast<char>(letter));
    }
    literal += '"';
  }
  return fmt::format("{}", fmt::join(literals, ", "));
}

}  // namespace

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
  preset.stack = without_bypassed(std::move(preset.stack));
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
  for (const Stage& stage : preset.stack.stages) {
    add("-f");
    add(to_text(stage));
  }
  return line;
}

std::string python_code(const Stack& stack) {
  return fmt::format("stack = texeltap.Stack({})", stage_literals(stack, "\\x{:02x}"));
}

std::string cpp_code(const Stack& stack) {
  return fmt::format("texeltap::Stack stack{{{}}};", stage_literals(stack, "\\{:03o}"));
}

}  // namespace tt
