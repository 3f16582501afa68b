#include "app/viewer/dump_survey.hpp"

#include <fstream>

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
  return std::make_shared<Dump>(path, size, likely_pitches(start));
}

}  // namespace

std::shared_ptr<const Dump> DumpSurvey::update(const SourceSpec& source, bool unreadable) {
  if (source.kind != SourceSpec::Kind::file || !(source.reading.raw || unreadable)) return nullptr;
  std::error_code missing;
  const std::pair file{source.name.text, std::filesystem::last_write_time(source.name.text, missing)};
  if (!busy_ && std::exchange(surveyed_, file) != file) {
    busy_ = true;
    tasks_.start([this, path = file.first](const std::stop_token& /*stop*/) {
      return [this, dump = survey(path)] {
        dump_ = dump;
        busy_ = false;
      };
    });
  }
  return dump_ && dump_->path == file.first ? dump_ : nullptr;
}

}  // namespace tt
