#include "app/session/evaluation/panes/pane_images.hpp"

#include "app/session/evaluation/panes/usual_display.hpp"

namespace tt {
namespace {

/// Whether a stack lies between the pane's source and what it shows.
bool shows_changed(const Document& document, const Pane& pane) {
  const std::string image = document.shown_image(pane);
  return image.empty() ? document.filters(pane) : image != source_name;
}

ResultScale scale_of_shown(const Document& document, const Pane& pane) try {
  const Stack& stack = document.preset.stack;
  const std::string image = document.shown_image(pane);
  int place = image.empty() ? static_cast<int>(stack.stages.size()) - 1 : stack.find(image);
  while (place >= 0 && stack.stages[place].bypassed) --place;
  return place >= 0 ? stack.stages[place].result_scale() : ResultScale::unit;
} catch (const Error&) {
  return ResultScale::unit;  // Running the stack reports its senseless values.
}

Display on_own_range(Display display, bool labels) {
  display.range = Display::Range::automatic;
  if (labels && display.palette < 0) display.palette = Display::categorical;
  return display;
}

/// Overlays are placed on the source, and can follow a change of its size alone.
bool overlays_fit(const Document& document, const Pane& pane) {
  if (!shows_changed(document, pane)) return true;
  for (const Stage& stage : document.preset.stack.stages) {
    const bool moves_pixels =
        (stage.filter->group == "Geometry" && stage.filter->name != "resize") || stage.filter->name == "stitch";
    if (moves_pixels && !stage.bypassed && document.source_of(pane).filtered) return false;
    if (stage.name == pane.image) break;
  }
  return true;
}

std::optional<ImageDesc> desc_of(const Shown& image) {
  return image.texture != nullptr ? std::optional(image.desc) : std::nullopt;
}

}  // namespace

void PaneImages::make_request(const Document& document, const Pane& pane, bool searches_nan) {
  if (request.loading || !request.error.empty()) return;
  const bool active = &pane == &document.pane();
  const Inspection inspection = active ? document.inspection : Inspection{};
  const bool inspecting = inspection.tool == Tool::inspect;
  requested_layers_ = request.layers;
  measures_range_ = chosen_display(document, pane).automatic() && !has_own_range(document, pane);
  RenderRequest& own = request.request;
  own.other = pane.view.versus != Versus::off ? document.other_image(pane) : "";
  own.difference = pane.view.versus == Versus::difference;
  own.profile = inspection.tool == Tool::profile;
  own.measures = {.subject = document.shown_image(pane),
                  .statistics = inspecting || measures_range_,
                  .histogram = inspecting,
                  .logarithmic = inspecting && inspection.logarithmic_bins,
                  .other = inspection.compares() ? document.other_image(pane) : "",
                  .ssim = inspection.tool == Tool::compare,
                  .flip = inspection.tool == Tool::compare && !own.playing && !own.follows_scene_time()
                              ? Measures::Flip::where_it_suits
                              : Measures::Flip::off,
                  .every_stage = (active && searches_nan) || inspection.stop_on_nan};
  if (inspecting || document.source_of(pane).display.automatic()) own.measures.region = inspection.region;
  if (!own.measures.statistics) own.measures.region.reset();
  evaluator.request(own);
}

void PaneImages::poll() {
  evaluator.poll();
  show_layers();
  sheet_.poll();
  summary_.poll();
  for (OverlayImages& overlay : overlays_) overlay.poll();
}

void PaneImages::start(MappedWork& work) {
  evaluator.start(work);
  show_layers();
  sheet_.start(work);
  summary_.start(work);
  for (OverlayImages& overlay : overlays_) overlay.start(work);
}

// While the worker has the picture, the last one stays up, and so do its overlays and its step.
void PaneImages::show_layers() {
  if (!requested_layers_ || (evaluator.behind() && evaluator.has_result())) return;
  shown_ = std::move(*requested_layers_);
  requested_layers_.reset();
  shown_.sheet ? sheet_.show(*shown_.sheet) : void(sheet_ = {});
  shown_.summary ? summary_.show(*shown_.summary) : void(summary_ = {});
  overlays_.resize(shown_.overlays.size());
  for (std::size_t i = 0; i < overlays_.size(); ++i) overlays_[i].show(shown_.overlays[i]);
}

Shown PaneImages::shown_image(const Document& document, const Pane& pane) const {
  const Shown image = evaluator.image(document.shown_image(pane));
  return image.texture != nullptr ? image : evaluator.result();
}

Shown PaneImages::other_image(const Document& document, const Pane& pane) const {
  return pane.view.versus != Versus::off ? evaluator.image(document.other_image(pane)) : Shown{};
}

/// One that was found in host memory is known before it is displayed.
const TileRange* PaneImages::source_range() const {
  const PaneLayers& newest = requested_layers_ ? *requested_layers_ : shown_;
  const std::optional<SheetSource>& source = newest.sheet ? newest.sheet : newest.summary;
  if (!source) return nullptr;
  if (source->made) return source->made->ranges.view().row<TileRange>(0);
  const auto& ranges = newest.sheet ? sheet_.ranges() : summary_.ranges();
  return ranges ? ranges->data() : nullptr;
}

Display PaneImages::chosen_display(const Document& document, const Pane& pane) const {
  const PaneLayers& newest = requested_layers_ ? *requested_layers_ : shown_;
  const ImageDesc source = request.request.frames.empty() || request.request.scene
                               ? evaluator.source().desc
                               : request.request.frames[0].frame.desc;
  const Display& own = document.source_of(pane).display;
  const bool changed = !newest.sheet && shows_changed(document, pane);
  if (const ResultScale scale = changed ? scale_of_shown(document, pane) : ResultScale::unit;
      scale != ResultScale::unit && own.range == Display::Range::usual)
    return on_own_range(own, scale == ResultScale::labels);
  // What a stack has painted, such as a colour map, is no longer the source's data.
  if (changed && own.range == Display::Range::usual && evaluator.has_result() && source.colour.is_data() &&
      !shown_image(document, pane).desc.colour.is_data())
    return without_usual(own, {}, nullptr, source, true);
  return without_usual(own, newest, source_range(), source, changed);
}

/// Whether `source_range` is that of what is shown, so that the evaluator need not measure it.
bool PaneImages::has_own_range(const Document& document, const Pane& pane) const {
  const PaneLayers& newest = requested_layers_ ? *requested_layers_ : shown_;
  return newest.sheet ||
         (newest.summary && !shows_changed(document, pane) && document.source_of(pane).display.channel < 0);
}

Display PaneImages::display(const Document& document, const Pane& pane) const {
  const ImageDesc shown = shows_sheet() ? sheet_.pixels().desc : shown_image(document, pane).desc;
  Display display = chosen_display(document, pane);
  if (display.channel >= shown.format.channels) display.channel = -1;
  if (!has_own_range(document, pane))
    return with_range(display, range_in(evaluator.measurements().get(), display, shown));
  const TileRange* const range = source_range();
  return with_range(display, range != nullptr ? std::optional(*range) : std::nullopt);
}

bool PaneImages::read_values(const Document& document, const Pane& pane, const WantedPixels& wanted) {
  sheet_.poll();
  summary_.poll();
  const std::array images{shows_sheet() ? sheet_.pixels() : shown_image(document, pane), other_image(document, pane)};
  const std::array names{document.shown_image(pane), document.other_image(pane)};
  bool arrived = false;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (auto values =
            readers_.at(i).update(images.at(i), shows_sheet() ? sheet_.content() : evaluator.revision(), wanted)) {
      values_.at(i) = std::move(*values);
      arrived = true;
    }
    values_.at(i).exact = shows_sheet() ? nullptr : evaluator.exact(names.at(i));
  }
  for (OverlayImages& overlay : overlays_) {
    overlay.poll();
    arrived =
        overlay.read_values(shows_sheet() || images[0].texture == nullptr ? WantedPixels{} : wanted, images[0].desc) ||
        arrived;
  }
  return arrived;
}

bool PaneImages::waiting() const {
  return evaluator.wants_update() || sheet_.waiting() || summary_.waiting() || readers_[0].waiting() ||
         readers_[1].waiting() || std::ranges::any_of(overlays_, &OverlayImages::waiting);
}

bool PaneImages::finding_range() const {
  return evaluator.error().empty() &&
         (sheet_.waiting() || summary_.waiting() || (measures_range_ && evaluator.measuring()));
}

bool PaneImages::awaits_source_range() const {
  const PaneLayers& newest = requested_layers_ ? *requested_layers_ : shown_;
  return newest.summary && source_range() == nullptr && summary_.error().empty() && error().empty();
}

PaneStatus PaneImages::status(const Document& document, const Pane& pane) const {
  const Shown shown = shown_image(document, pane);
  PaneStatus status{{pane.id, desc_of(shown), request.pixel_aspect}};
  if (shows_sheet()) status.sheet = sheet_.layout();
  status.picture = request.error.empty() ? request.picture : nullptr;
  status.source = evaluator.source().desc;
  status.other = desc_of(other_image(document, pane));
  status.display = display(document, pane);
  status.values = values_;
  status.measurements = evaluator.measurements();
  status.error = error();
  status.warning = request.warning.empty() && shown_.sheet ? sheet_.error() : request.warning;
  if (const int step = evaluator.result().step; status.warning.empty() && step > 1)
    status.warning =
        fmt::format("Too large for OpenGL, so shown at 1/{} of its size. It is filtered and saved whole.", step);
  status.stamp = shown_.stamp;
  status.entries = shown_.entries;
  status.tiles = sheet_.ranges();
  for (const OverlayImages& overlay : overlays_) status.overlays.push_back(overlay.status());
  status.overlays_fit = overlays_fit(document, pane);
  return status;
}

Canvas::PaneContent PaneImages::content(const Document& document, const Pane& pane, const PaneLayout& layout,
                                        bool flickers) const {
  Canvas::PaneContent content{.layout = layout, .display = display(document, pane)};
  if (layout.grid) {
    content.shown = sheet_.pixels();
    content.revision = sheet_.content();
    content.tile_ranges = sheet_.ranges_texture();
    return content;
  }
  content.shown = shown_image(document, pane);
  content.other = other_image(document, pane);
  content.difference = evaluator.image(Evaluator::difference_name);
  content.revision = evaluator.revision();
  if (flickers && pane.view.versus == Versus::flicker && content.other.texture != nullptr)
    std::swap(content.shown, content.other);
  for (const OverlayImages& overlay : overlays_) {
    const std::optional<OverlayContent> drawn = overlay.content(size_of(evaluator.source().desc));
    if (drawn && overlays_fit(document, pane)) content.overlays.push_back(*drawn);
  }
  // Images go under shapes.
  std::ranges::sort(content.overlays, {}, [](const OverlayContent& overlay) {
    return std::pair(overlay.role != Role::heatmap, overlay.role);
  });
  return content;
}

}  // namespace tt
