// CUDA C++ as tokens, with no preprocessor. That is enough to find its declarations; types are left to the compiler.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tt::rtc {

/// They point into the text that they came from.
using Tokens = std::span<const std::string_view>;

/// Words, numbers, literals, whole preprocessor lines and single marks. Comments and space are left out.
std::vector<std::string_view> tokens_of(std::string_view text);

/// The same without what lies under `#if 0`.
std::vector<std::string_view> live_tokens(std::string_view text);

/// Those of a preprocessor line, after its '#'. None for any other token.
std::vector<std::string_view> directive_tokens(std::string_view token);

bool is_identifier(std::string_view token);
bool mentions(Tokens tokens, std::string_view token);

/// The place after the bracket that closes the one at `open`, which may be a '<'. It is the end if none does.
std::size_t after_closing(Tokens tokens, std::size_t open);

/// What lies between the bracket at `open` and its partner.
Tokens inside(Tokens tokens, std::size_t open);

/// Splits at the commas that are in no brackets. With `angles`, '<' and '>' are brackets too.
std::vector<Tokens> comma_list(Tokens tokens, bool angles);

/// With a space only between two words.
std::string spelling(Tokens tokens);

}  // namespace tt::rtc
