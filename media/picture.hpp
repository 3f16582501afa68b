#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/frame.hpp"
#include "media/profile.hpp"
#include "media/read_options.hpp"
#include "media/stream.hpp"

namespace tt {

/// One picture of a file, and what else the file says.
struct Picture {
  Frame frame;  ///< In the stored layout.
  std::string format;
  std::shared_ptr<const Profile> profile;

  /// Pages, layers, batch entries and further channels, of which `ReadOptions::index` chooses one.
  long long parts = 1;
  std::function<std::string(long long)> part_name;

  std::optional<Motion> motion;    ///< If it is the first frame of a moving source.
  std::optional<Axes> axes;        ///< How an array's last three axes were read.
  std::vector<std::string> notes;  ///< What was guessed, or left unused.
};

/// Is told what is about to be allocated for a file, and may wait for room or throw.
using Admit = std::function<void(long long bytes)>;

}  // namespace tt
