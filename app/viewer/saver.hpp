#pragma once

#include <functional>
#include <list>

#include "app/viewer/tasks.hpp"
#include "core/format_table.hpp"
#include "core/region.hpp"
#include "engine/preset.hpp"
#include "interop/gl_image.hpp"
#include "media/profile.hpp"

namespace tt {

/// For a screenshot or a recording, in the working folder.
Path dated_name(std::string_view extension);

std::string saved_message(const Path& path, const std::vector<std::string>& losses);

/// Saves what GL holds. It reads through a pixel buffer without waiting, then encodes and writes as a task.
class Saver {
 public:
  /// `tell` gets a line about each file that has been written.
  Saver(Tasks& tasks, std::function<void(const std::string&)> tell) : tasks_(tasks), tell_(std::move(tell)) {}

  struct Target {
    Path path;      ///< If empty, a new screenshot in the working folder.
    Preset preset;  ///< Kept inside a PNG.
    std::shared_ptr<const Profile> profile;
  };

  void save(const Frame& frame, const Target& target);
  void save(const GlTexture& texture, const Target& target);
  /// Of the bound framebuffer, which has that size.
  void save_window(Size size, Region part, const Target& target);
  void save_preset(const Preset& preset, const Path& path);

  void update();

  /// Whether `update` has to be called again soon.
  bool reading() const { return !readings_.empty(); }
  bool idle() const { return readings_.empty() && writing_ == 0; }

 private:
  struct Reading {
    PixelBuffer buffer;
    std::optional<Region> window_part;
    Target target;
  };

  /// `job` gives the line to tell.
  void write_apart(std::function<std::string()> job);

  Tasks& tasks_;
  std::function<void(const std::string&)> tell_;
  std::list<Reading> readings_;
  int writing_ = 0;
};

}  // namespace tt
