#include "app/viewer/inbox.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/exact_integers.hpp"
#include "media/image_file.hpp"

namespace tt {
namespace {

Picture read_as_raw(const share::Arrival& arrival, const RawLayout& layout, const ReadOptions& options) {
  if (const long long needed = layout.offset + layout.frame_size(); needed > arrival.picture.bytes)
    throw Error("{} needs {} bytes, and '{}' has {}", layout.text(), needed, arrival.picture.name,
                arrival.picture.bytes);
  return {.frame = layout.frame(static_cast<unsigned char*>(arrival.memory.get()) + layout.offset,
                                options.yuv.value_or(bt601))};
}

Picture read_as_array(const share::Arrival& arrival, ArrayLayout layout, const ReadOptions& options) {
  if (options.axes) layout.order = options.axes;
  const ArrayPictures all = layout.pictures();
  auto* const first = static_cast<unsigned char*>(arrival.memory.get()) + arrival.picture.first;
  Picture loaded{.frame = layout.frame(first, std::min(options.index, all.count() - 1)), .parts = Parts::of(all)};
  note_axes(loaded, layout);
  if (all.channels.size == 4 && !options.alpha) loaded.bare_four_channels = layout.number;
  return loaded;
}

bool loses_digits(const ArrayLayout& layout, const void* first, bool on_device) {
  if (layout.number == Number::f64) return true;
  return on_device ? cuda::rounds_integers_on_device(layout, first, nullptr) : rounds_integers(layout, first);
}

Picture read_arrival(const share::Arrival& arrival, const ReadOptions& options) {
  const share::Picture& sent = arrival.picture;
  if (options.mosaic) throw Error("Bayer layouts are for files; read '{}' as gray8 or gray16", sent.name);
  const auto* const array = options.raw ? nullptr : std::get_if<ArrayLayout>(&sent.layout);
  std::optional<RawLayout> raw = options.raw;
  if (!raw && array == nullptr) {
    raw = std::get<RawLayout>(sent.layout);
    raw->offset += sent.first;
  }
  Picture loaded =
      raw ? read_as_raw(arrival, *raw, options) : read_as_array(arrival, std::get<ArrayLayout>(sent.layout), options);
  loaded.format = sent.on_device ? "Received on the GPU" : "Received in host memory";
  loaded.frame.owner = arrival.memory;
  loaded.frame.on_device = sent.on_device;
  loaded.frame.desc.colour = options.encoding.value_or(colour_of(sent.encoding, plain_data));
  if (raw && raw->channels().size() == 4 && !options.alpha) loaded.bare_four_channels = as_number(raw->sample);
  if (array != nullptr && !options.rounds &&
      loses_digits(*array, static_cast<char*>(arrival.memory.get()) + sent.first, sent.on_device))
    loaded.frame.exact = std::make_shared<Frame>(loaded.frame);
  if (options.alpha && loaded.frame.desc.format.channels % 2 == 0)
    loaded.frame = with_alpha(loaded.frame, *options.alpha);
  return loaded;
}

}  // namespace

void Inbox::listen(bool on_gpu) {
  const auto complain = [this](const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::count(news_.complaints, text) == 0) news_.complaints.push_back(text);
    wake_();
  };
  receiver_.emplace(on_gpu,
                    share::Receiver::Outlets{[this](share::Arrival arrival) { add(std::move(arrival)); }, complain});
}

void Inbox::add(share::Arrival arrival) {
  const std::lock_guard lock(mutex_);
  History& own = arrived_[arrival.picture.name];
  if (arrival.new_name) news_.names.push_back(arrival.picture.name);
  own.frames.push_front(std::make_shared<share::Arrival>(std::move(arrival)));
  own.frames.resize(std::min(own.frames.size(), frames_kept));
  own.serial = ++serial_;

  long long bytes = 0;
  for (const auto& entry : arrived_) {
    for (const Kept& frame : entry.second.frames) bytes += frame->picture.bytes;
  }
  while (bytes > budget_ && (arrived_.size() > 1 || own.frames.size() > 1)) {
    const auto worth = [](const auto& entry) {
      return std::pair(-std::ssize(entry.second.frames), entry.second.serial);
    };
    const auto least = std::ranges::min_element(arrived_, {}, worth);
    bytes -= least->second.frames.back()->picture.bytes;
    least->second.frames.pop_back();
    if (least->second.frames.empty()) arrived_.erase(least);
  }
  wake_();
}

Inbox::News Inbox::update(bool playing, bool ready) {
  const std::lock_guard lock(mutex_);
  if (playing) std::erase_if(on_show_, [&](const auto& entry) { return !arrived_.contains(entry.first); });
  for (const auto& [name, history] : arrived_) {
    OnShow& shown = on_show_[name];
    if (!shown.history.frames.empty() && !(playing && ready)) continue;
    if (shown.history.serial != history.serial) last_change_ = std::chrono::steady_clock::now();
    shown.history = history;
    shown.age = 0;
  }
  return std::exchange(news_, {});
}

void Inbox::step(const std::string& name, int direction) {
  const auto found = on_show_.find(name);
  if (found == on_show_.end()) return;
  OnShow& shown = found->second;
  shown.age = std::clamp(shown.age - direction, 0, static_cast<int>(shown.history.frames.size()) - 1);
  if (direction < 0) ++jumps_;
}

Inbox::Kept Inbox::current(const std::string& name) const {
  const auto found = on_show_.find(name);
  return found == on_show_.end() ? nullptr : found->second.history.frames.at(found->second.age);
}

std::optional<Inbox::Position> Inbox::position(const std::string& name) const {
  const auto found = on_show_.find(name);
  if (found == on_show_.end()) return std::nullopt;
  return Position{found->second.age, static_cast<int>(found->second.history.frames.size())};
}

std::shared_ptr<const Picture> Inbox::picture(const SourceSpec& source) {
  const Kept arrival = current(source.sent_name);
  if (!arrival) return nullptr;
  OnShow& shown = on_show_.at(source.sent_name);
  if (std::exchange(shown.read, arrival) != arrival) shown.pictures.clear();
  auto& loaded = shown.pictures[source.name.options];
  if (!loaded) loaded = std::make_shared<Picture>(read_arrival(*arrival, source.reading));
  return loaded;
}

std::optional<RawLayout> raw_layout_of(const share::Picture& picture) {
  if (const auto* const raw = std::get_if<RawLayout>(&picture.layout)) return *raw;
  const auto& array = std::get<ArrayLayout>(picture.layout);
  const ArrayPictures all = array.pictures();
  if (array.number > Number::f32) return std::nullopt;
  using enum RawLayout::Order;
  RawLayout layout{
      .size = {static_cast<int>(all.columns.size), static_cast<int>(all.rows.size)},
      .order = std::array{gray, rg, array.bgr ? bgr : rgb, array.bgr ? bgra : rgba}.at(all.channels.size - 1),
      .sample = stored_as(array.number),
      .planar = all.channels.size > 1 && all.channels.stride > all.rows.stride,
      .pitch = all.rows.stride,
      .offset = picture.first};
  const bool fits = layout.pitch >= layout.least_pitch() && layout.offset + layout.frame_size() <= picture.bytes;
  return fits ? std::optional(layout) : std::nullopt;
}

}  // namespace tt
