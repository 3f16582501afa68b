#include "app/session/evaluation/layer_requests.hpp"

#include "app/session/sources/arrivals.hpp"
#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

/// A summary's pixels are never drawn.
constexpr int summary_side = 1;

/// Nothing while it is being made.
std::optional<SheetSource> sheet_of(const Source& source, const Picture& still, const Inbox::Kept& arrival,
                                    Sources& sources) {
  const auto layout =
      SheetLayout::of(still.frame.desc, still.parts.series, source.reading.index, largest_texture_side());
  if (!arrival || !still.array) {
    const auto open = [path = Path(source.name.text), options = source.reading]() -> Sheets::Reader {
      return [file = std::make_shared<PictureFile>(path, options)](long long entry) { return file->read(entry).frame; };
    };
    return sources.sheets.get({layout, still.frame, open});
  }
  auto entry = [arrival, array = *still.array, options = source.reading](long long index) {
    Frame frame = entry_of(*arrival, array, index, options);
    frame.on_device = arrival->picture.on_device;
    return options.alpha && frame.desc.format.channels % 2 == 0 ? with_alpha(frame, *options.alpha) : frame;
  };
  if (still.frame.on_device)
    return SheetSource{layout, still.frame.content, nullptr, entry(0), still.array->pictures().batch};
  return sources.sheets.get({layout, still.frame, [entry] { return entry; }, true});
}

/// A pipe can be read only once.
long long entries_of(const Source& source, const Picture* still) {
  if (still == nullptr || still->parts.series < 2 || !still->parts.alike || source.reading.index >= still->parts.series)
    return 0;
  std::error_code absent;
  return source.kind == SourceSpec::Kind::received || std::filesystem::is_regular_file(source.name.text, absent)
             ? still->parts.series
             : 0;
}

bool usual_range_depends_on_values(const ImageDesc& desc) {
  return desc.colour.is_data() && !desc.holds_vectors() && (is_float(desc.format.sample) || desc.format.channels == 1);
}

/// Returns whether it is still loading.
bool take_image(const Frame& frame, long long pictures, Sources& sources, OverlayOrder& request) {
  const Role role = request.settings.role;
  if (is_table(role)) {
    if (frame.on_device) throw Error("a picture on the GPU cannot be {0}; send it with texeltap.{0}", name_of(role));
    if (request.content != frame.content || !request.shapes || request.shapes->role != role)
      request.shapes = std::make_shared<Shapes>(Shapes::of(role, frame));
  } else {
    const int channels = frame.desc.format.channels - (frame.desc.alpha != Alpha::none ? 1 : 0);
    const bool coloured_mask = role == Role::mask && channels == 3 && !frame.desc.colour.is_data();
    if (!coloured_mask) check_overlay_image(role, pictures, channels);
    if (role == Role::flow && !is_float(frame.desc.format.sample))
      throw Error("flow is of floats, and this is {}", name_of(frame.desc));
    if (role == Role::heatmap) request.heat = sources.sheets.of_one(frame, largest_texture_side());
    if (role != Role::heatmap) request.image = frame;
  }
  request.content = frame.content;
  return role == Role::heatmap && !request.heat;
}

/// Returns whether it is still loading. One that a program has not sent yet is left out instead.
bool take_received(const SourceSpec& source, Sources& sources, OverlayOrder& request) {
  const share::Key key{source.sent_name, request.settings.on};
  const Inbox::Kept arrival = sources.inbox.current(key);
  const share::Purpose* const purpose = arrival ? &arrival->picture.purpose : nullptr;
  // Until the document hears of an overlay's new kind, its data is not what the settings take it for.
  if (purpose == nullptr || (!key.on.empty() && purpose->role != request.settings.role))
    throw Error("it has not been sent");
  request.stamp = sources.inbox.stamp(key);
  request.range = purpose->range;
  if (!purpose->texts.empty()) request.names = {arrival, &purpose->texts};
  if (const std::optional<Shapes>& shapes = arrival->shapes) {
    request.shapes = {arrival, &*shapes};
    request.content = arrival->content;
    return false;
  }
  const auto picture = sources.inbox.picture(source, key.on);
  return take_image(picture->frame, source.name.options.contains("index") ? 1 : picture->parts.count, sources, request);
}

bool take_data(Sources& sources, OverlayOrder& request) {
  const SourceName& name = request.settings.source;
  if (!request.settings.on.empty())
    return take_received(SourceSpec::received_as(name.text.substr(name.text.find(':') + 1)), sources, request);
  if (!may_be_overlay(name)) throw Error("{} cannot be an overlay", name.text);
  if (name.text.starts_with("show:")) return take_received(SourceSpec::parse(name), sources, request);
  if (sources.playback.plays(name)) {
    const Frame* const frame = sources.playback.frame_of(name);
    return frame == nullptr || take_image(*frame, 1, sources, request);
  }
  const auto picture = sources.pictures.get(name);
  return !picture ||
         take_image(picture->frame, name.options.contains("index") || !picture->array ? 1 : picture->parts.count,
                    sources, request);
}

/// `request` is the last one at that place, whose table is used again if it still holds. Returns whether it is loading.
bool update_overlay(const Overlay& settings, Sources& sources, OverlayOrder& request) try {
  const bool keeps_table = settings.visible && is_table(settings.role);
  request = {.settings = settings,
             .content = keeps_table ? request.content : 0,
             .shapes = keeps_table ? request.shapes : nullptr};
  if (!settings.visible) return false;
  request.names = std::make_shared<std::vector<std::string>>(settings.names);
  return take_data(sources, request);
} catch (const Error& error) {
  request = {settings, error.what()};
  return false;
}

}  // namespace

bool may_be_overlay(const SourceName& name) {
  constexpr std::array prefixes{"screen:", "window:", "camera:", "scene:"};
  return std::ranges::none_of(prefixes, [&](const char* prefix) { return name.text.starts_with(prefix); });
}

void request_layers(const Document& document, const Pane& pane, const Picture* still, Sources& sources,
                    PaneRequest& own) {
  const Source& source = document.source_of(pane);
  const Inbox::Kept arrival = sources.inbox.current({source.sent_name});
  PaneLayers& layers = own.layers;
  layers = {.stamp = sources.inbox.stamp({source.sent_name}),
            .sent_range = arrival ? arrival->picture.purpose.range : std::nullopt,
            .holds_counts = still != nullptr && is_count(still->frame.number.value_or(Number::u8)),
            .entries = entries_of(source, still),
            .overlays = std::move(layers.overlays)};
  try {
    if (still != nullptr && layers.entries > 0 && document.wants_sheet(pane, still->array.has_value())) {
      layers.sheet = sheet_of(source, *still, arrival, sources);
      own.loading = !layers.sheet;
    } else if (!own.request.scene && source.display.range == Display::Range::usual && !layers.sent_range &&
               !layers.holds_counts && usual_range_depends_on_values(own.request.frames[0].frame.desc)) {
      layers.summary = sources.sheets.of_one(own.request.frames[0].frame, summary_side);
      own.loading = !layers.summary;
    }
  } catch (const Error& error) {
    own.warning = fmt::format("There is no contact sheet, as {}", error.what());
  }
  layers.overlays.resize(source.overlays.size());
  for (std::size_t i = 0; i < source.overlays.size(); ++i)
    own.loading = update_overlay(source.overlays[i], sources, layers.overlays[i]) || own.loading;
}

}  // namespace tt
