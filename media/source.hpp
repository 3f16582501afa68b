// What the command line calls a SOURCE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/format_table.hpp"
#include "media/picture.hpp"
#include "media/screen.hpp"

namespace tt {

/// What the fourth channel of an array or a dump seems to be.
enum class FourthChannel : std::uint8_t { padding, alpha, data };

struct SourceSpec {
  /// A `series` is a file whose parts play as frames: an animated WebP, or any file once `as_series` has been asked.
  enum class Kind : std::uint8_t { file, sample, pattern, scene, received, video, series, sequence, capture, camera };

  Kind kind = Kind::file;
  SourceName name;
  ReadOptions reading;
  std::string pattern;
  Size size{1280, 720};  ///< Of a pattern or the scene.
  CaptureTarget capture;
  long long camera = 0;
  std::optional<FourthChannel> fourth_channel;  ///< Where it has been decided for a whole sequence.
  std::string sent_name;                        ///< Under which another program shows it.

  /// A path, a numbered name, or a prefix such as `scene:`. An existing path beats the others. Throws a `UsageError`.
  static SourceSpec parse(const SourceName& name);

  static SourceSpec received_as(const std::string& name) {
    return {.kind = Kind::received, .name = "show:" + name, .sent_name = name};
  }

  /// A short name to show.
  std::string label() const;

  bool built_in() const { return kind == Kind::sample || kind == Kind::pattern || kind == Kind::scene; }
  bool on_disk() const {
    return kind == Kind::file || kind == Kind::video || kind == Kind::series || kind == Kind::sequence;
  }

  /// Whether it can be opened as a stream. The scene cannot, as GL draws it.
  bool streams() const { return kind >= Kind::video; }
  bool moves() const { return streams() || kind == Kind::scene; }
  bool captures() const { return kind == Kind::capture || kind == Kind::camera; }
  bool endless() const { return moves() && !on_disk(); }

  std::unique_ptr<FrameStream> open(Decoding decoding = Decoding::software) const;

  /// What a picture file says before its pixels are read. Nothing for a pipe, which can be read only once, and for a
  /// file that cannot be opened, whose error comes when it is loaded.
  std::optional<Picture> header() const;

  /// The same file as a stream of its pages, frames or batch entries, if it has several and `--index` chooses none.
  std::optional<SourceSpec> as_series() const;

  /// Whether it is an animated PNG or WebP.
  bool is_animation() const;

  /// A sequence's pictures. Throws an `Error` if there are none.
  std::vector<SourceSpec> pictures() const;

  /// Of a stream, the first frame. The scene has none.
  Picture load(const Admit& admit = {}) const;

  /// Throws, with a word on how to use it, if what was loaded is a colour table.
  void refuse_table(const Picture& loaded) const;

  bool operator==(const SourceSpec&) const = default;
};

/// The pictures and videos in a folder, in natural order, or else just the source itself. Each picture gets the
/// options of `name`. Throws an `Error` if there are none. `skipped` gets the folder's other entries, but for hidden
/// ones.
std::vector<SourceSpec> list_sources(const SourceName& name, std::vector<Path>* skipped = nullptr);

/// Orders "a2" before "a10", and "a" beside "A".
bool naturally_less(std::string_view a, std::string_view b);

}  // namespace tt
