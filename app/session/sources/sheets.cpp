#include "app/session/sources/sheets.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

/// So many samples take about two milliseconds, which is less than waiting a frame for a task.
constexpr long long most_samples_at_once = 1 << 19;

std::shared_ptr<const Sheet> make_sheet(const Sheets::Batch& batch, const std::function<bool()>& wanted) {
  const auto sheet = std::make_shared<Sheet>(batch.layout);
  const Sheets::Reader read = batch.open();
  for (int tile = 0; tile < batch.layout.count && wanted(); ++tile)
    sheet->set_tile(tile, read(batch.layout.first + tile));
  return sheet;
}

}  // namespace

std::optional<SheetSource> Sheets::get(const Batch& batch) {
  const SheetLayout& layout = batch.layout;
  const auto found = std::ranges::find_if(entries_, [&](const auto& entry) {
    return entry->content == batch.any_entry.content && entry->layout == layout;
  });
  const bool fresh = found == entries_.end();
  const std::shared_ptr<Entry> entry =
      fresh ? entries_.emplace_back(std::make_shared<Entry>(batch.any_entry.content, layout)) : *found;
  entry->used = true;
  if (fresh && batch.in_memory &&
      layout.count * layout.entry.pixels() * layout.entry.format.channels <= most_samples_at_once) {
    entry->sheet = make_sheet(batch, [] { return true; });
  } else if (fresh) {
    tasks_.start([batch, weak = std::weak_ptr(entry)](const std::stop_token& stop) {
      Entry made{};
      try {
        made.sheet = make_sheet(batch, [&] { return !stop.stop_requested() && !weak.expired(); });
      } catch (const std::exception& error) {
        made.error = message_of(error);
      }
      return [weak, made] {
        if (const auto own = weak.lock()) std::tie(own->sheet, own->error) = std::tie(made.sheet, made.error);
      };
    });
  }
  if (!entry->error.empty()) throw Error("{}", entry->error);
  return entry->sheet ? std::optional(SheetSource{layout, entry->content, entry->sheet}) : std::nullopt;
}

std::optional<SheetSource> Sheets::of_one(const Frame& frame, int side) {
  const SheetLayout layout = SheetLayout::of(frame.desc, 1, 0, side);
  if (frame.on_device) return SheetSource{layout, frame.content, nullptr, frame};
  return get({layout, frame, [frame] { return [frame](long long /*entry*/) { return frame; }; }, true});
}

void Sheets::drop_unused() {
  entries_.remove_if([](const auto& entry) { return !std::exchange(entry->used, false); });
}

}  // namespace tt
