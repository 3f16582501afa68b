#include "app/session/evaluation/trimming_orders.hpp"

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
bool take_image(const Frame& frame, long long pictures, Sources& sources, OverlayOrder& order) {
  const Role role = order.settings.role;
  if (is_table(role)) {
    if (frame.on_device) throw Error("a picture on the GPU cannot be {0}; send it with texeltap.{0}", name_of(role));
    if (order.content != frame.content || !order.shapes || order.shapes->role != role)
      order.shapes = std::make_shared<Shapes>(Shapes::of(role, frame));
  } else {
    const int channels = frame.desc.format.channels - (frame.desc.alpha != Alpha::none ? 1 : 0);
    const bool coloured_mask = role == Role::mask && channels == 3 && !frame.desc.colour.is_data();
    if (!coloured_mask) check_overlay_image(role, pictures, channels);
    if (role == Role::flow && !is_float(frame.desc.format.sample))
      throw Error("flow is of floats, and this is {}", name_of(frame.desc));
    if (role == Role::heatmap) order.heat = sources.sheets.of_one(frame, largest_texture_side());
    if (role != Role::heatmap) order.image = frame;
  }
  order.content = frame.content;
  return role == Role::heatmap && !order.heat;
}

/// Returns whether it is still loading. One that a program has not sent yet is left out instead.
bool take_received(const SourceSpec& source, Sources& sources, OverlayOrder& order) {
  const share::Key key{source.sent_name, order.settings.on};
  const Inbox::Kept arrival = sources.inbox.current(key);
  const share::Purpose* const purpose = arrival ? &arrival->picture.purpose : nullptr;
  // Until the document hears of an overlay's new kind, its data is not what the settings take it for.
  if (purpose == nullptr || (!key.on.empty() && purpose->role != order.settings.role))
    throw Error("it has not been sent");
  order.stamp = sources.inbox.stamp(key);
  order.range = purpose->range;
  if (!purpose->texts.empty()) order.names = {arrival, &purpose->texts};
  if (const std::optional<Shapes>& shapes = arrival->shapes) {
    order.shapes = {arrival, &*shapes};
    order.content = arrival->content;
    return false;
  }
  const auto picture = sources.inbox.picture(source, key.on);
  return take_image(picture->frame, source.name.options.contains("index") ? 1 : picture->parts.count, sources, order);
}

bool take_data(Sources& sources, OverlayOrder& order) {
  const SourceName& name = order.settings.source;
  if (!order.settings.on.empty())
    return take_received(SourceSpec::received_as(name.text.substr(name.text.find(':') + 1)), sources, order);
  if (!may_be_overlay(name)) throw Error("{} cannot be an overlay", name.text);
  if (name.text.starts_with("show:")) return take_received(SourceSpec::parse(name), sources, order);
  if (sources.playback.plays(name)) {
    const Frame* const frame = sources.playback.frame_of(name);
    return frame == nullptr || take_image(*frame, 1, sources, order);
  }
  const auto picture = sources.pictures.get(name);
  return !picture ||
         take_image(picture->frame, name.options.contains("index") || !picture->array ? 1 : picture->parts.count,
                    sources, order);
}

/// `order` is the last one at that place, whose table is used again if it still holds. Returns whether it is loading.
bool update_overlay(const Overlay& settings, Sources& sources, OverlayOrder& order) try {
  const bool keeps_table = settings.visible && is_table(settings.role);
  order = {
      .settings = settings, .content = keeps_table ? order.content : 0, .shapes = keeps_table ? order.shapes : nullptr};
  if (!settings.visible) return false;
  order.names = std::make_shared<std::vector<std::string>>(settings.names);
  return take_data(sources, order);
} catch (const Error& error) {
  order = {settings, error.what()};
  return false;
}

}  // namespace

bool may_be_overlay(const SourceName& name) {
  constexpr std::array prefixes{"screen:", "window:", "camera:", "scene:"};
  return std::ranges::none_of(prefixes, [&](const char* prefix) { return name.text.starts_with(prefix); });
}

void order_trimmings(const Document& document, const Pane& pane, const Picture* still, Sources& sources,
                     PaneOrder& own) {
  const Source& source = document.source_of(pane);
  const Inbox::Kept arrival = sources.inbox.current({source.sent_name});
  Trimmings& trimmings = own.trimmings;
  trimmings = {.stamp = sources.inbox.stamp({source.sent_name}),
               .sent_range = arrival ? arrival->picture.purpose.range : std::nullopt,
               .holds_counts = still != nullptr && is_count(still->frame.number.value_or(Number::u8)),
               .entries = entries_of(source, still),
               .overlays = std::move(trimmings.overlays)};
  try {
    if (still != nullptr && trimmings.entries > 0 && document.wants_sheet(pane, still->array.has_value())) {
      trimmings.sheet = sheet_of(source, *still, arrival, sources);
      own.loading = !trimmings.sheet;
    } else if (!own.order.scene && source.display.range == Display::Range::usual && !trimmings.sent_range &&
               !trimmings.holds_counts && usual_range_depends_on_values(own.order.frames[0].frame.desc)) {
      trimmings.summary = sources.sheets.of_one(own.order.frames[0].frame, summary_side);
      own.loading = !trimmings.summary;
    }
  } catch (const Error& error) {
    own.caveat = fmt::format("There is no contact sheet, as {}", error.what());
  }
  trimmings.overlays.resize(source.overlays.size());
  for (std::size_t i = 0; i < source.overlays.size(); ++i)
    own.loading = update_overlay(source.overlays[i], sources, trimmings.overlays[i]) || own.loading;
}

}  // namespace tt
