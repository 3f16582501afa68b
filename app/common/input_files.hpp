#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <set>
#include <variant>

#include "engine/graph/preset.hpp"
#include "media/source.hpp"

namespace tt {

/// The files that a command or a document reads. A file is known by its device and inode, so it is found under any
/// name, symbolic link or hard link.
class InputFiles {
 public:
  /// Includes are followed only in `allowed_kernels`, as other kernel files must not be read.
  InputFiles(const Preset& preset, const std::set<Path>& allowed_kernels);

  // Each takes the role that `role_of` gives.
  void add_file(const Path& path, const std::string& role);
  void add_source(const SourceSpec& source, const std::string& role);
  void add_source(const SourceName& name, const std::string& role);

  /// What the file is read as, such as "a source" or "the preset". Nothing if it is not read.
  std::optional<std::string> role_of(const Path& path) const;

  /// Throws a `UsageError` if `output` is one of the files. `flag` is the one that named it.
  void refuse_as_output(const Path& output, std::string_view flag) const;

 private:
  /// A file that does not exist is known by its real path.
  using Identity = std::variant<std::pair<dev_t, ino_t>, Path>;
  static Identity identity_of(const Path& path);

  void add_stage(const Stage& stage, const std::set<Path>& allowed_kernels);

  std::map<Identity, std::string> roles_;
};

}  // namespace tt
