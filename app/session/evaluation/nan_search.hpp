#pragma once

#include <functional>

#include "app/session/document/command.hpp"
#include "app/session/evaluation/evaluator.hpp"

namespace tt {

/// Looks for the active pane's first stage that holds NaN or infinity, once or in every frame, and shows it.
class NanSearch {
 public:
  struct Outlets {
    std::function<void(const Command&)> execute;
    std::function<void(const std::string&)> tell;
  };

  NanSearch(const Document& document, Outlets outlets) : document_(document), outlets_(std::move(outlets)) {}

  void start() { finding_ = true; }
  bool finding() const { return finding_; }

  /// Acts on the figures. Returns whether playback must wait, as its present frame has not been searched yet.
  bool follow(const Evaluator& evaluator, bool moving);

 private:
  const Document& document_;
  Outlets outlets_;
  bool finding_ = false;
  std::shared_ptr<const Measurements> searched_;
};

}  // namespace tt
