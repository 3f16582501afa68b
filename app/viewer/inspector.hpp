#pragma once

#include <functional>

#include "app/viewer/canvas.hpp"
#include "app/viewer/command.hpp"
#include "app/viewer/evaluator.hpp"
#include "app/viewer/status.hpp"

namespace tt {

/// The canvas's images and view for a document, without the size and the pixel aspect. `picture` is its still source.
Canvas::Content canvas_content(const Document& document, const Evaluator& evaluator,
                               const std::shared_ptr<const Picture>& picture, bool flickers_to_other);

/// Stands between the evaluator and the tools' panels: what is measured, what is drawn, and what the figures set off.
class Inspector {
 public:
  struct Outlets {
    std::function<void(const Command&)> execute;
    std::function<void(const std::string&)> tell;
  };

  Inspector(const Document& document, Outlets outlets) : document_(document), outlets_(std::move(outlets)) {}

  std::shared_ptr<const Picture> picture;  ///< The source, if it is still.

  void find_nan() { finding_ = true; }

  /// Adds what the open tool and the view of `document` need.
  void complete(const Document& document, Order& order) const;

  /// Acts on a search's figures. Returns whether what moves must wait, as its present frame has not been searched yet.
  bool follow_search(const Evaluator& evaluator, bool moving);

  /// Fills in its part of `status`, and returns whether that has changed.
  bool report(const Evaluator& evaluator, const WantedPixels& wanted, double now, Status& status);
  bool waiting() const { return readers_[0].waiting() || readers_[1].waiting(); }

 private:
  const Document& document_;
  Outlets outlets_;
  bool finding_ = false;
  std::shared_ptr<const Measurements> searched_;
  std::array<ValueReader, 2> readers_;
};

}  // namespace tt
