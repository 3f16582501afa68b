#include "app/session/sources/dump_survey.hpp"

#include <fstream>
#include "app/session/sources/arrivals.hpp"

#include "media/raw_repair.hpp"

namespace tt {
namespace {

constexpr long long surveyed_bytes = 1 << 24;

std::shared_ptr<const Dump> survey(const std::string& path) {
  std::error_code unreadable;
  const auto size = static_cast<long long>(std::filesystem::file_size(path, unreadable));
  if (unreadable || size == 0) return nullptr;
  std::string start(std::min(size, surveyed_bytes), '\0');
  if (!std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start))) return nullptr;
  return std::make_shared<Dump>(path, size, likely_pitches(start), std::nullopt);
}

std::shared_ptr<const Dump> survey(const std::string& name, const share::Arrival& arrival, bool editing_layout) {
  std::string start(editing_layout ? std::min(arrival.picture.bytes, surveyed_bytes) : 0, '\0');
  if (!arrival.picture.on_device) {
    std::copy_n(static_cast<const char*>(arrival.memory.get()), start.size(), start.data());
  } else if (editing_layout) {
    share::DeviceReader::read(arrival.memory.get(), start.data(), std::ssize(start));
  }
  return std::make_shared<Dump>(name, arrival.picture.bytes,
                                editing_layout ? likely_pitches(start) : std::vector<long long>{},
                                raw_layout_of(arrival.picture));
}

}  // namespace

std::shared_ptr<const Dump> DumpSurvey::update(const SourceSpec& source, bool unreadable) {
  if (source.kind != SourceSpec::Kind::file || !(source.reading.raw || unreadable)) return nullptr;
  std::error_code missing;
  const std::pair file{source.name.text, std::filesystem::last_write_time(source.name.text, missing)};
  if (!busy_ && std::exchange(surveyed_, file) != file) {
    received_ = {};
    start([path = file.first] { return survey(path); });
  }
  return dump_ && dump_->path == file.first ? dump_ : nullptr;
}

std::shared_ptr<const Dump> DumpSurvey::update(const SourceSpec& source, const Inbox::Kept& arrival) {
  if (!arrival) return nullptr;
  const std::tuple now{source.name.text, arrival->picture.bytes, source.reading.raw.has_value()};
  if (!busy_ && std::exchange(received_, now) != now) {
    surveyed_ = {};
    start([arrival, now] { return survey(std::get<0>(now), *arrival, std::get<2>(now)); });
  }
  return dump_ && dump_->path == source.name.text ? dump_ : nullptr;
}

void DumpSurvey::start(std::function<std::shared_ptr<const Dump>()> survey) {
  busy_ = true;
  tasks_.start([this, survey = std::move(survey)](const std::stop_token& /*stop*/) {
    return [this, dump = survey()] {
      dump_ = dump;
      busy_ = false;
    };
  });
}

}  // namespace tt
