// The flags and help text of each command. arguments.cpp interprets their values.
#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

/// The command line's values as unparsed text.
struct FlagValues {
  struct Input {
    SourceName source;     ///< The source, prefixed with "NAME=" unless it is the reference.
    std::size_t position;  ///< The number of sources before this flag.
    bool is_reference = false;
  };
  struct OverlayFlag {
    std::string text;      ///< "KIND=FILE".
    std::size_t position;  ///< The number of sources before this flag.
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

/// Reads the flags, and sets the command and those fields of `arguments` that need no further parsing. If it has
/// printed the help or the version, it returns nothing and sets no command. Throws a `UsageError`.
std::optional<FlagValues> read_flags(int argc, const char* const* argv, Arguments& arguments);

}  // namespace tt
