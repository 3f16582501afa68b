#include "app/session/sources/pictures.hpp"

#include "core/error.hpp"
#include "media/sources/source.hpp"

namespace tt {
namespace {

/// Stepping quickly through many files must not decode them all at once.
constexpr int max_loading = 3;

constexpr long long largest_expected = 1 << 29;

void refuse_huge(long long bytes) {
  if (bytes > largest_expected) throw Cancelled{};
}

}  // namespace

std::shared_ptr<const Picture> Pictures::get(const SourceName& source) {
  Entry& entry = entries_[source];
  entry.used = true;
  if (entry.due() && loading_ < max_loading) load(source, false);
  if (!entry.picture && !entry.error.empty()) throw Error("{}", entry.error);
  return entry.picture;
}

void Pictures::expect(const SourceName& source) {
  Entry& entry = entries_[source];
  entry.used = true;
  if (entry.due() && loading_ == 0 && !entry.too_large_to_expect) load(source, true);
}

std::string Pictures::read_error(const SourceName& source) const {
  const auto found = entries_.find(source);
  return found != entries_.end() && found->second.picture ? found->second.error : "";
}

void Pictures::load(const SourceName& source, bool expected) {
  ++loading_;
  entries_[source].loading = true;
  tasks_.start([this, source, expected](const std::stop_token& /*stop*/) {
    Entry loaded{.used = true};
    try {
      const SourceSpec spec = SourceSpec::parse(source);
      if (spec.kind == SourceSpec::Kind::file) loaded.watch = watcher_.watch(source.text);
      loaded.picture = std::make_shared<Picture>(spec.load(expected ? DecoderMemory{refuse_huge} : DecoderMemory{}));
    } catch (const Cancelled&) {
      loaded = {.used = true, .too_large_to_expect = true};
    } catch (const std::exception& error) {
      loaded.error = message_of(error);
    }
    return [this, source, loaded] {
      --loading_;
      const Entry old = std::exchange(entries_[source], loaded);
      if (!loaded.picture && !loaded.error.empty()) entries_[source].picture = old.picture;
    };
  });
}

void Pictures::drop_unused() {
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used && !entry.second.loading; });
  for (auto& entry : entries_) entry.second.used = false;
}

}  // namespace tt
