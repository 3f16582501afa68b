#include "app/viewer/pictures.hpp"

#include "core/error.hpp"
#include "media/source.hpp"

namespace tt {
namespace {

/// Stepping quickly through many files must not decode them all at once.
constexpr int max_loading = 3;

}  // namespace

const Frame* Pictures::get(const std::string& source) {
  Entry& entry = entries_[source];
  entry.used = true;
  if (!entry.error.empty()) throw Error("{}", entry.error);
  if (entry.frame) return &*entry.frame;
  if (!entry.loading && loading_ < max_loading) {
    entry.loading = true;
    load(source);
  }
  return nullptr;
}

void Pictures::load(const std::string& source) {
  ++loading_;
  tasks_.start([this, source](const std::stop_token& /*stop*/) {
    Entry loaded{.used = true};
    try {
      loaded.frame = SourceSpec::parse(source).load();
    } catch (const std::exception& error) {
      loaded.error = message_of(error);
    }
    return [this, source, loaded] {
      --loading_;
      entries_[source] = loaded;
    };
  });
}

void Pictures::drop_unused() {
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used && !entry.second.loading; });
  for (auto& entry : entries_) entry.second.used = false;
}

}  // namespace tt
