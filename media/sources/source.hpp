// Input sources: what the command line calls a SOURCE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/pixels/format_table.hpp"
#include "core/platform/files.hpp"
#include "media/capture/screen.hpp"
#include "media/picture.hpp"

namespace tt {

/// The inferred meaning of the fourth channel of an array or a raw dump.
enum class FourthChannel : std::uint8_t { padding, alpha, data };

struct SourceSpec {
  /// A `series` is a file whose parts play as frames: an animated WebP, or any file that `as_series` returns.
  enum class Kind : std::uint8_t { file, sample, pattern, scene, received, video, series, sequence, capture, camera };

  Kind kind = Kind::file;
  SourceName name;
  ReadOptions reading;
  std::string pattern;
  Size size{1280, 720};  ///< The size of a test pattern or of the scene.
  CaptureTarget capture;
  long long camera = 0;
  std::optional<FourthChannel> fourth_channel;  ///< Set if it has been decided for a whole sequence.
  std::string sent_name;                        ///< The name that another program passed to `show`.

  /// Parses a path, a numbered file name pattern, or a prefix such as `scene:`. An existing path takes precedence.
  /// Throws a `UsageError` if it is invalid.
  static SourceSpec parse(const SourceName& name);

  static SourceSpec received_as(const std::string& name) {
    return {.kind = Kind::received, .name = "show:" + name, .sent_name = name};
  }

  /// A short name for display.
  std::string label() const;

  bool built_in() const { return kind == Kind::sample || kind == Kind::pattern || kind == Kind::scene; }
  bool on_disk() const {
    return kind == Kind::file || kind == Kind::video || kind == Kind::series || kind == Kind::sequence;
  }

  /// Whether the source can be opened as a `FrameStream`. The scene cannot, because OpenGL renders it.
  bool streams() const { return kind >= Kind::video; }

  /// Whether the source changes over time, as a stream or the scene does.
  bool is_time_varying() const { return streams() || kind == Kind::scene; }
  bool captures() const { return kind == Kind::capture || kind == Kind::camera; }
  bool endless() const { return is_time_varying() && !on_disk(); }

  std::unique_ptr<FrameStream> open(Decoding decoding = Decoding::software) const;

  /// Reads an image file's header without decoding pixels. Returns nothing for a pipe, which can be read only once, and
  /// for a file that cannot be opened, whose error is reported when it is loaded.
  std::optional<Picture> header() const;

  /// Returns the same file as a stream of its pages, frames or batch entries, if it has several and `--index` selects
  /// none.
  std::optional<SourceSpec> as_series() const;

  /// Whether the source is an animated PNG or WebP.
  bool is_animation() const;

  /// Lists the images of a sequence. Throws an `Error` if there are none.
  std::vector<SourceSpec> pictures() const;

  /// Loads the image, or the first frame of a stream. The scene cannot be loaded.
  Picture load(const DecoderMemory& memory = {}) const;

  /// If `loaded` is a colour LUT, throws an error that explains how to apply one.
  void refuse_table(const Picture& loaded) const;

  bool operator==(const SourceSpec&) const = default;
};

/// Lists the images and videos in a folder, in natural sort order. For any other source, returns just that source. Each
/// image gets the options of `name`. Throws an `Error` if there are none. `skipped` receives the folder's other
/// entries, except hidden ones.
std::vector<SourceSpec> list_sources(const SourceName& name, std::vector<Path>* skipped = nullptr);

/// Natural sort order: "a2" comes before "a10", and "a" next to "A".
bool naturally_less(std::string_view a, std::string_view b);

}  // namespace tt
