#pragma once

#include <functional>

#include "app/session/document/command.hpp"
#include "app/session/evaluation/evaluator.hpp"

namespace tt {

/// Finds and shows the active pane's first stage whose output contains NaN or infinity, either once or on every frame.
class NanSearch {
 public:
  struct Outlets {
    std::function<void(const Command&)> execute;
    std::function<void(const std::string&)> tell;
  };

  NanSearch(const Document& document, Outlets outlets) : document_(document), outlets_(std::move(outlets)) {}

  void start() { finding_ = true; }
  bool finding() const { return finding_; }

  /// Acts on the evaluator's measurements. Returns whether playback must wait because the current frame is not checked
  /// yet.
  bool follow(const Evaluator& evaluator, bool animated);

 private:
  const Document& document_;
  Outlets outlets_;
  bool finding_ = false;
  std::shared_ptr<const Measurements> searched_;
};

}  // namespace tt
