#include "app/viewer/shots.hpp"

#include "core/error.hpp"

namespace tt {

void Shots::take_next(const Drawn& drawn, const Preset& preset) {
  const auto [shot, path] = wanted_.front();
  wanted_.erase(wanted_.begin());
  if (shot == Shot::window || shot == Shot::overlaid_view) {
    const Area area = shot == Shot::window ? Area{.size = drawn.window} : drawn.picture_area;
    saver_.save_window(drawn.window, {area.x, area.y, area.size.width, area.size.height}, {path, preset});
  } else if (!drawn.no_result.empty()) {
    throw Error("there is no result to save: {}", drawn.no_result);
  } else if (shot == Shot::view) {
    if (drawn.view == nullptr) throw Error("there is no view to save, as it could not be drawn");
    saver_.save(*drawn.view, {path, preset});
  } else if (drawn.result.whole != nullptr) {
    saver_.save(*drawn.result.whole, {path, preset, drawn.profile});
  } else {
    saver_.save(*drawn.result.texture, {path, preset, drawn.profile});
  }
}

}  // namespace tt
