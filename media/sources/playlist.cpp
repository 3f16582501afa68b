#include "media/sources/playlist.hpp"

#include "core/param.hpp"

namespace tt {
namespace {

/// An HLS line is a name, or a tag that may have one in its `URI` attribute.
std::string name_in_hls(const std::string& line) {
  constexpr std::string_view attribute = "URI=\"";
  if (!line.starts_with('#')) return line;
  const std::size_t found = line.find(attribute);
  if (found == std::string::npos) return {};
  const std::size_t start = found + attribute.size();
  return line.substr(start, line.find('"', start) - start);
}

/// After `file` comes one word, with single quotes and backslashes as in a shell.
std::string name_in_ffconcat(const std::string& line) {
  if (!line.starts_with("file ") && !line.starts_with("file\t")) return {};
  std::string name;
  bool quoted = false;
  for (std::size_t i = line.find_first_not_of(" \t", 4); i < line.size(); ++i) {
    if (line[i] == '\'') {
      quoted = !quoted;
    } else if (!quoted && (line[i] == ' ' || line[i] == '\t')) {
      break;
    } else {
      name += !quoted && line[i] == '\\' ? line[++i] : line[i];
    }
  }
  return name;
}

void add_files(const Path& path, std::set<Path>& files) {
  const std::string start = start_of_file(path);
  const bool hls = start.starts_with("#EXTM3U");
  if (!hls && !start.starts_with("ffconcat")) return;
  for (std::string line : split(read_file(path), "\r\n")) {
    line.erase(line.find_last_not_of(" \t") + 1).erase(0, line.find_first_not_of(" \t"));
    std::string name = hls ? name_in_hls(line) : name_in_ffconcat(line);
    if (name.starts_with("file:")) name.erase(0, name.find(':') + 1);
    if (name.empty()) continue;
    if (const auto [file, fresh] = files.insert(real_path(path.parent_path() / name)); fresh) add_files(*file, files);
  }
}

}  // namespace

std::set<Path> files_in_playlist(const Path& path) {
  std::set<Path> files;
  add_files(path, files);
  return files;
}

}  // namespace tt
