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
#include "media/sources/source.hpp"

namespace tt {

struct Arguments {
  enum class Subcommand : std::uint8_t {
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

  Subcommand command = Subcommand::none;  ///< `none` once help or the version has been printed.
  std::optional<Mode> mode;
  std::optional<int> frames;
  std::vector<SourceName> given;    ///< The sources as they were named on the command line.
  std::vector<SourceSpec> sources;  ///< The sources, with each folder and pattern expanded to its files.
  std::vector<Path> skipped;        ///< The other files in those folders, which are not used as sources.
  Preset preset;
  Path preset_file;                ///< Empty unless the preset was read from a file.
  std::set<Path> allowed_kernels;  ///< The canonical paths of the kernel files that may be compiled and run.
  CaptureConsent capture_consent;

  Path screenshot;
  Path workspace;
  web::Endpoint endpoint;
  std::optional<Size> window_size;
  bool grid = false;
  bool demo = false;         ///< Whether the preset is only a demo, because no source or stack was named.
  bool stack_given = false;  ///< Whether `-f` or `--preset` was given.
  /// Each overlay, paired with the source that it is drawn over.
  std::vector<std::pair<SourceName, Overlay>> overlays;

  std::string output;
  std::string extension;  ///< The extension of the files written to a folder. If empty, each source's own is used.
  std::optional<Sample> depth;
  ColourPolicy colour = ColourPolicy::automatic;
  MetadataPolicy metadata = MetadataPolicy::usual;
  bool overwrite = false;
  bool skip_existing = false;

  SourceSpec reference;  ///< For `compare`, the second image (B).
  std::optional<double> max_abs;
  std::optional<double> min_psnr;
  std::optional<Metric> aim;
  std::vector<SweepAxis> axes;
  std::optional<int> evaluations;  ///< The number of evaluations, if a sweep searches instead of running a grid.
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

  bool has_window() const { return command == Subcommand::view || command == Subcommand::serve; }

  /// Whether a still picture produces a sequence of frames, because the stack is a simulation or reads the time.
  bool animates() const { return frames && (preset.stack.temporal() || preset.stack.reads_time()); }

  /// Whether the window closes by itself.
  bool unattended() const { return frames || !screenshot.empty(); }
};

/// Parses the command line, reads the preset and checks every name in the stack. It also compiles kernel files, unless
/// the window will do that. Throws a `UsageError`, or an `Error` about a file.
Arguments parse_arguments(int argc, const char* const* argv);

/// Returns the inputs that the stack needs, with each folder replaced by its file that matches the first source.
std::map<std::string, SourceName> first_inputs(const Arguments& arguments);

InputFiles input_files(const Arguments& arguments);

/// Flushes standard output. Throws if any of the output could not be written.
void flush_output();

}  // namespace tt
