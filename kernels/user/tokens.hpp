// A CUDA C++ tokeniser with no preprocessor. That is enough to find declarations; types are left to the compiler.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tt::rtc {

/// A range of tokens, which point into the text that they came from.
using Tokens = std::span<const std::string_view>;

/// Splits text into words, numbers, literals, whole preprocessor lines and single punctuation characters. Comments and
/// white space are dropped.
std::vector<std::string_view> tokens_of(std::string_view text);

/// Like `tokens_of`, but skips code under `#if 0`.
std::vector<std::string_view> live_tokens(std::string_view text);

/// The tokens of a preprocessor line, after its '#'. Empty for any other token.
std::vector<std::string_view> directive_tokens(std::string_view token);

bool is_identifier(std::string_view token);
bool mentions(Tokens tokens, std::string_view token);

/// The index just past the bracket that closes the one at `open`, which may be a '<'. If none does, returns the end.
std::size_t after_closing(Tokens tokens, std::size_t open);

/// The tokens between the bracket at `open` and its matching bracket.
Tokens inside(Tokens tokens, std::size_t open);

/// Splits the tokens at top-level commas. With `angles`, '<' and '>' count as brackets too.
std::vector<Tokens> comma_list(Tokens tokens, bool angles);

/// Joins tokens into text, with a space only between two words.
std::string spelling(Tokens tokens);

}  // namespace tt::rtc
