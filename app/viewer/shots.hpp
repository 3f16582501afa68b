#pragma once

#include <vector>

#include "app/viewer/canvas.hpp"
#include "app/viewer/command.hpp"
#include "app/viewer/saver.hpp"

namespace tt {

/// Screenshots and saves that have been asked for. They wait until the picture is that of the present stack.
class Shots {
 public:
  /// What the window holds, once it has been drawn and before the swap.
  struct Drawn {
    Size window;
    Area picture_area;
    const GlTexture* view = nullptr;
    Shown result;
    std::string no_result;  ///< Why there is none, if so.
    std::shared_ptr<const Profile> profile;
  };

  explicit Shots(Saver& saver) : saver_(saver) {}

  /// With no path, it gets a dated name in the working folder.
  void ask(Shot shot, Path path = {}) { wanted_.push_back({shot, std::move(path)}); }
  bool waiting() const { return !wanted_.empty(); }
  void give_up() { wanted_.clear(); }

  /// Hands the oldest to the saver, or drops it and throws.
  void take_next(const Drawn& drawn, const Preset& preset);

 private:
  struct Wanted {
    Shot shot;
    Path path;
  };

  Saver& saver_;
  std::vector<Wanted> wanted_;
};

}  // namespace tt
