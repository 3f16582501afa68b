#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <set>
#include <variant>

#include "engine/graph/preset.hpp"
#include "media/sources/source.hpp"

namespace tt {

/// The files that a command or a document reads. A file is identified by its device and inode, so it is recognised
/// under any name, symbolic link or hard link.
class InputFiles {
 public:
  /// Includes are followed only in `allowed_kernels`, as other kernel files must not be read.
  InputFiles(const Preset& preset, const std::set<Path>& allowed_kernels);

  // In each of these, `role` is the description that `role_of` will return.
  void add_file(const Path& path, const std::string& role);
  void add_source(const SourceSpec& source, const std::string& role);
  void add_source(const SourceName& name, const std::string& role);

  /// Returns what the file is read as, such as "a source" or "the preset", or nothing if it is not read.
  std::optional<std::string> role_of(const Path& path) const;

  /// Throws a `UsageError` if `output` is one of the input files. `flag` is the command-line flag that named `output`.
  void refuse_as_output(const Path& output, std::string_view flag) const;

 private:
  /// A file that does not exist is identified by its canonical path.
  using Identity = std::variant<std::pair<dev_t, ino_t>, Path>;
  static Identity identity_of(const Path& path);

  void add_stage(const Stage& stage, const std::set<Path>& allowed_kernels);

  std::map<Identity, std::string> roles_;
};

}  // namespace tt
