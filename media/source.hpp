// What the command line calls a SOURCE.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/format_table.hpp"
#include "media/picture.hpp"
#include "media/screen.hpp"

namespace tt {

struct SourceSpec {
  enum class Kind : std::uint8_t { file, sample, pattern, scene, received, video, sequence, capture, camera };

  Kind kind = Kind::file;
  SourceName name;
  ReadOptions reading;
  std::string pattern;
  Size size{1280, 720};  ///< Of a pattern or the scene.
  CaptureTarget capture;
  long long camera = 0;
  std::string sent_name;  ///< Under which another program shows it.

  /// A path, a numbered name, or a prefix such as `scene:`. An existing path beats the others. Throws a `UsageError`.
  static SourceSpec parse(const SourceName& name);

  static SourceSpec received_as(const std::string& name) {
    return {.kind = Kind::received, .name = "show:" + name, .sent_name = name};
  }

  /// A short name to show.
  std::string label() const;

  bool built_in() const { return kind == Kind::sample || kind == Kind::pattern || kind == Kind::scene; }
  bool on_disk() const { return kind == Kind::file || kind == Kind::video || kind == Kind::sequence; }

  /// Whether it can be opened as a stream. The scene cannot, as GL draws it.
  bool streams() const { return kind >= Kind::video; }
  bool moves() const { return streams() || kind == Kind::scene; }
  bool captures() const { return kind == Kind::capture || kind == Kind::camera; }
  bool endless() const { return moves() && !on_disk(); }

  std::unique_ptr<FrameStream> open(Decoding decoding = Decoding::software) const;

  /// A sequence's pictures. Throws an `Error` if there are none.
  std::vector<SourceSpec> pictures() const;

  /// Of a stream, the first frame. The scene has none.
  Picture load(const Admit& admit = {}) const;

  /// Throws, with a word on how to use it, if what was loaded is a colour table.
  void refuse_table(const Picture& loaded) const;

  bool operator==(const SourceSpec&) const = default;
};

/// The pictures and videos in a folder, in natural order, or else just the source itself. Each picture gets the
/// options of `name`. Throws an `Error` if there are none.
std::vector<SourceSpec> list_sources(const SourceName& name);

/// Orders "a2" before "a10", and "a" beside "A".
bool naturally_less(std::string_view a, std::string_view b);

}  // namespace tt
