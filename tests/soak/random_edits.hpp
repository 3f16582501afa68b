#pragma once

#include <random>

#include "app/session/document/command.hpp"

namespace tt::soak {

/// Generates seeded random commands of every kind that changes the image or saves it.
class RandomEdits {
 public:
  /// The document's first `lasting` sources are never closed.
  RandomEdits(unsigned seed, std::size_t lasting) : random_(seed), lasting_(lasting) {}

  /// Returns the next command. It may also resize the window.
  Command next(const Document& document);

  /// Whether to skip the next frame's command, so that work in progress sometimes finishes.
  bool pauses() { return below(2) == 0; }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  template <class List>
  auto any_of(const List& list) {
    return list[below(list.size())];
  }

  Edit change_stack(const Document& document);
  Edit change_value(const Document& document, std::size_t place);
  Edit change_source(const Document& document);
  Edit change_panes(const Document& document);
  Edit change_view(const Document& document);

  std::mt19937 random_;
  std::size_t lasting_;
};

}  // namespace tt::soak
