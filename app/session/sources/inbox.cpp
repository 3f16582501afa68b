#include "app/session/sources/inbox.hpp"

#include <algorithm>
#include <ranges>

#include "app/session/sources/arrivals.hpp"

namespace tt {
namespace {

const std::optional<long long>& step_of(const Inbox::Kept& frame) { return frame->picture.purpose.step; }

bool same_run(const Inbox::Kept& a, const Inbox::Kept& b) {
  return step_of(a) && step_of(b) && a->sender == b->sender && a->picture.purpose.run == b->picture.purpose.run;
}

bool is_mask_under(const Inbox::Kept& frame, const share::Arrival& table) {
  return frame->picture.purpose.role == Role::mask && frame->picture.purpose.on == table.picture.purpose.on;
}

/// `mask` may be null.
Inbox::Kept held_table(share::Arrival arrival, const Inbox::Kept& mask) {
  static const std::vector<std::string> no_classes;
  const auto frame = std::make_shared<Inbox::Held>(Inbox::Held{std::move(arrival)});
  const share::PictureMessage& picture = frame->picture;
  frame->shapes.emplace(picture.purpose.role, std::get<ArrayLayout>(picture.layout),
                        static_cast<const unsigned char*>(frame->memory.get()) + picture.first, picture.purpose.texts,
                        mask ? mask->picture.purpose.texts : no_classes);
  frame->memory.reset();
  return frame;
}

}  // namespace

void Inbox::listen(bool on_gpu) {
  const auto warn = [this](const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::count(news_.warnings, text) == 0) news_.warnings.push_back(text);
    wake_();
  };
  receiver_.emplace(on_gpu, share::Receiver::Outlets{std::bind_front(&Inbox::add, this), warn, wake_});
}

void Inbox::add(std::vector<share::Arrival> arrivals) {
  std::vector<Kept> frames(arrivals.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (!is_table(arrivals[i].picture.purpose.role)) frames[i] = std::make_shared<Held>(Held{std::move(arrivals[i])});
  }
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (frames[i]) continue;
    const Kept mask = mask_under(arrivals[i], frames);
    frames[i] = held_table(std::move(arrivals[i]), mask);
  }
  const std::lock_guard lock(mutex_);
  for (const Kept& frame : frames) keep(frame);
  keep_to_budget();
  wake_();
}

/// The newest on the same picture, whose classes give the table its colours.
Inbox::Kept Inbox::mask_under(const share::Arrival& table, const std::vector<Kept>& coming) {
  for (const Kept& frame : coming) {
    if (frame && is_mask_under(frame, table)) return frame;
  }
  const std::lock_guard lock(mutex_);
  for (const History& history : std::views::values(arrived_)) {
    if (is_mask_under(history.frames[0], table)) return history.frames[0];
  }
  return nullptr;
}

void Inbox::keep(const Kept& frame) {
  if (frame->new_name) news_.names.push_back(frame->picture);
  History& own = arrived_[frame->picture.key()];
  if (const Kept last = own.frames.empty() ? nullptr : own.frames[0]; last && (step_of(last) || step_of(frame))) {
    const bool goes_on = same_run(last, frame) && step_of(frame) >= step_of(last);
    if (goes_on && step_of(frame) == step_of(last)) own.frames.pop_front();
    if (!goes_on) own.frames.clear();
    for (History& other : std::views::values(arrived_)) {
      if (goes_on || !step_of(frame) || other.frames.empty() || !same_run(other.frames[0], last)) continue;
      other.earlier_run = true;
      other.serial = ++serial_;
    }
  }
  own.frames.push_front(frame);
  own.frames.resize(std::min(own.frames.size(), step_of(frame) ? steps_kept : frames_kept));
  own.serial = ++serial_;
  own.earlier_run = false;
}

void Inbox::keep_to_budget() {
  long long bytes = 0;
  for (const History& history : std::views::values(arrived_)) {
    for (const Kept& frame : history.frames) bytes += frame->picture.bytes;
  }
  while (bytes > budget_ && (arrived_.size() > 1 || arrived_.begin()->second.frames.size() > 1)) {
    const auto worth = [](const auto& entry) {
      return std::pair(-std::ssize(entry.second.frames), entry.second.serial);
    };
    const auto least = std::ranges::min_element(arrived_, {}, worth);
    bytes -= least->second.frames.back()->picture.bytes;
    least->second.frames.pop_back();
    if (least->second.frames.empty()) arrived_.erase(least);
  }
}

Inbox::News Inbox::update(bool playing, bool ready) {
  const std::lock_guard lock(mutex_);
  bool changed =
      playing && std::erase_if(on_show_, [&](const auto& entry) { return !arrived_.contains(entry.first); }) > 0;
  // A name that comes while others wait would be a step ahead of them, so it waits too.
  const bool takes_names = ready || on_show_.empty();
  for (const auto& [key, history] : arrived_) {
    const bool known = on_show_.contains(key);
    if (known ? !(playing && ready) || on_show_[key].history.serial == history.serial : !takes_names) continue;
    on_show_[key].history = history;
    last_change_ = std::chrono::steady_clock::now();
    changed = true;
  }
  if (playing && ready) age_ = 0;
  if (changed) list_steps();
  return std::exchange(news_, {});
}

void Inbox::list_steps() {
  const bool stays_at_step = age_ > 0 && !steps_.empty();
  const long long before = stays_at_step ? steps_[std::min<std::size_t>(age_, steps_.size() - 1)] : 0;
  steps_.clear();
  count_ = 0;
  for (const OnShow& shown : std::views::values(on_show_)) {
    const auto& [frames, serial, earlier_run] = shown.history;
    if (!step_of(frames[0])) count_ = std::max(count_, static_cast<int>(frames.size()));
    for (const Kept& frame : frames) {
      if (const auto step = step_of(frame); step && !earlier_run) steps_.push_back(*step);
    }
  }
  std::ranges::sort(steps_, std::greater());
  steps_.erase(std::ranges::unique(steps_).begin(), steps_.end());
  count_ = std::max(count_, static_cast<int>(steps_.size()));
  if (stays_at_step) age_ = static_cast<int>(std::ranges::lower_bound(steps_, before, std::greater()) - steps_.begin());
}

void Inbox::seek(int age) {
  age = std::clamp(age, 0, std::max(count_ - 1, 0));
  if (age != age_ && age != age_ - 1) ++jumps_;
  age_ = age;
}

std::optional<Inbox::TimelinePosition> Inbox::position() const {
  if (on_show_.empty()) return std::nullopt;
  TimelinePosition position{age_, count_};
  if (!steps_.empty()) position.step = steps_[std::min<std::size_t>(age_, steps_.size() - 1)];
  return position;
}

Inbox::Kept Inbox::current(const share::Key& key) const {
  const auto found = on_show_.find(key);
  if (found == on_show_.end()) return nullptr;
  const auto& [frames, serial, earlier_run] = found->second.history;
  if (earlier_run) return frames[0];
  if (!step_of(frames[0])) return frames[std::min<std::size_t>(age_, frames.size() - 1)];
  const std::optional<long long> step = position().value_or(TimelinePosition{}).step;
  return *std::find_if(frames.begin(), frames.end() - 1, [&](const Kept& frame) { return step_of(frame) <= step; });
}

Inbox::Stamp Inbox::stamp(const share::Key& key) const {
  const Kept frame = current(key);
  return frame ? Stamp{step_of(frame), on_show_.at(key).history.earlier_run} : Stamp{};
}

std::shared_ptr<const Picture> Inbox::picture(const SourceSpec& source, const std::string& on) {
  const share::Key key{source.sent_name, on};
  const Kept arrival = current(key);
  if (!arrival) return nullptr;
  OnShow& shown = on_show_.at(key);
  if (std::exchange(shown.read, arrival) != arrival) shown.pictures.clear();
  auto& loaded = shown.pictures[source.name.options];
  if (!loaded) loaded = std::make_shared<Picture>(read_arrival(*arrival, source.reading));
  return loaded;
}

}  // namespace tt
