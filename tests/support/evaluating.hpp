#pragma once

#include "app/session/evaluation/evaluator.hpp"

namespace tt::test {

/// An evaluator that shares its interop mapping with no other pane.
class LoneEvaluator : public Evaluator {
 public:
  explicit LoneEvaluator(Mode mode) : Evaluator(mode, [] {}) {}

  void update() {
    poll();
    start(work_);
    work_.run();
  }

 private:
  MappedWork work_;
};

}  // namespace tt::test
