// Which flags each command takes, and its help. What their values mean is arguments.cpp's business.
#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

/// The command line's values while they are still text.
struct FlagValues {
  struct Input {
    SourceName source;     ///< With "NAME=" before it, unless it is the reference.
    std::size_t position;  ///< How many sources came before.
    bool is_reference = false;
  };
  struct OverlayFlag {
    std::string text;      ///< "KIND=FILE".
    std::size_t position;  ///< How many sources came before.
    std::vector<std::string> names;
  };
  std::vector<SourceName> sources;
  std::vector<OverlayFlag> overlays;
  std::vector<Input> inputs;
  std::vector<std::string> stages;
  std::vector<std::string> settings;  ///< "STAGE.KEY=VALUE".
  std::optional<std::string> aim;
  std::optional<std::string> format;
  std::optional<std::string> preset;
  std::optional<std::string> size;
  std::optional<std::string> depth;
  std::optional<std::string> colour;
  std::optional<std::string> metadata;
  std::optional<std::string> max_abs;
  std::optional<std::string> min_psnr;
  std::optional<std::string> budget;
  std::vector<std::string> axes;
  std::string best;
  std::string rows;
  std::string screenshot;
  std::string mode = "auto";
  bool allow_kernels = false;
  bool allow_capture = false;
};

/// Sets the command, and those `arguments` that need no interpreting. It gives nothing, and sets no command, if it has
/// printed help or the version. Throws a `UsageError`.
std::optional<FlagValues> read_flags(int argc, const char* const* argv, Arguments& arguments);

}  // namespace tt
