#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/common/capture_consent.hpp"
#include "app/common/folder_pairs.hpp"
#include "app/common/input_files.hpp"
#include "app/common/report.hpp"
#include "app/session/document/overlay.hpp"
#include "app/web/server/listener.hpp"
#include "engine/graph/preset.hpp"
#include "engine/mode.hpp"
#include "engine/sweep.hpp"
#include "media/image_writer.hpp"
#include "media/source.hpp"

namespace tt {

struct Arguments {
  enum class Command : std::uint8_t {
    none,
    view,
    serve,
    apply,
    compare,
    sweep,
    explain,
    export_stack,
    info,
    filters,
    doctor,
    new_kernel
  };

  Command command = Command::none;  ///< `none` once help or the version has been printed.
  std::vector<SourceName> given;    ///< The sources as they were named.
  std::vector<SourceSpec> sources;  ///< The same, with the files of each folder and pattern in its place.
  std::vector<Path> skipped;        ///< What those folders hold besides.
  Preset preset;
  bool demo = false;               ///< Nothing was named, so the preset is there only to show something.
  Path preset_file;                ///< Empty unless the preset was read from a file.
  std::set<Path> allowed_kernels;  ///< Real paths.
  CaptureConsent capture_consent;
  std::optional<Mode> mode;
  std::optional<int> frames;

  std::optional<Size> window_size;
  Path screenshot;
  Path workspace;
  web::Endpoint endpoint;
  bool grid = false;
  bool stack_given = false;                              ///< By `-f` or `--preset`.
  std::vector<std::pair<SourceName, Overlay>> overlays;  ///< Each with the source that it lies on.

  std::string output;
  std::string extension;  ///< For the files in a folder, if not each source's own.
  std::optional<Sample> depth;
  ColourPolicy colour = ColourPolicy::automatic;
  MetadataPolicy metadata = MetadataPolicy::usual;
  bool overwrite = false;
  bool skip_existing = false;

  SourceSpec reference;  ///< For `compare`, its B.
  std::optional<double> max_abs;
  std::optional<double> min_psnr;
  std::optional<Figure> aim;
  std::vector<SweepAxis> axes;
  std::optional<int> evaluations;  ///< For a search in place of a grid.
  Path rows;
  std::optional<double> budget;
  Path best;

  std::string example = "starter";
  std::string filter;
  bool json = false;
  bool code = false;
  bool self_test = false;

  /// Whether the sources are the files of a folder.
  bool has_folder() const { return std::ranges::any_of(given, is_folder); }

  bool has_window() const { return command == Command::view || command == Command::serve; }

  /// Whether a still picture gives a frame after another, as the stack is a simulation or reads the time.
  bool animates() const { return frames && (preset.stack.temporal() || preset.stack.reads_time()); }

  /// Whether the window leaves by itself.
  bool unattended() const { return frames || !screenshot.empty(); }
};

/// Also reads the preset, and checks every name in the stack. Unless the window will, it compiles kernel files.
/// Throws a `UsageError`, or an `Error` about a file.
Arguments parse_arguments(int argc, const char* const* argv);

/// The inputs that the stack needs, with each folder's file for the first source in its place.
std::map<std::string, SourceName> first_inputs(const Arguments& arguments);

InputFiles input_files(const Arguments& arguments);

/// Throws if standard output has not taken all that was printed.
void flush_output();

}  // namespace tt
