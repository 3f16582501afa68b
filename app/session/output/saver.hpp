#pragma once

#include <functional>
#include <list>
#include <set>

#include "app/common/tasks.hpp"
#include "app/session/output/save_job.hpp"
#include "core/error.hpp"
#include "core/region.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// A file that the user asked for was not written. The window says so until it is dismissed.
class SaveFailed : public Error {
 public:
  using Error::Error;
};

/// For a screenshot or a recording, in the working folder.
Path dated_name(std::string_view extension);

std::string saved_message(const Path& path, const std::vector<std::string>& warnings);

/// Where word of a finished file goes.
struct SaveOutlets {
  std::function<void(const std::string&)> tell;  ///< Gets a line about each.
  std::function<void(const Path&)> offer;        ///< Gets those whose place the user did not choose.
};

/// Sees save jobs through. It reads their pixels from GL without waiting, then encodes and writes each as a task.
class Saver {
 public:
  using Job = std::shared_ptr<SaveJob>;

  Saver(Tasks& tasks, SaveOutlets outlets) : tasks_(tasks), outlets_(std::move(outlets)) {}

  Job begin(const Document& document, SaveJob::Content content = SaveJob::Content::picture);

  /// From now on the saver owns the job, and writes it once it is ready.
  void name(const Job& job, const Path& path, bool replaces);

  /// These two give the job its pixels. The second reads `part` of the bound framebuffer, which has that `size`.
  void read(const Job& job, const GlTexture& texture);
  void read_framebuffer(const Job& job, Size size, Region part);

  /// Drops a job that has no pixels yet. If it has no name either, giving it one is an error.
  void cancel(const Job& job);

  /// Throws the error of a job that has failed.
  void update();

  /// Whether a dialog or a question about some job's name is open.
  bool awaits_name() const;

  /// Whether `update` has to be called again soon.
  bool wants_update() const;

  /// Jobs that still wait for a result or a name do not count.
  bool idle() const { return !wants_update() && writing_.empty(); }

 private:
  struct Readback {
    PixelBuffer buffer;
    std::optional<Region> window_part;
    Job job;
  };

  /// Jobs with the same path are written in the order in which they were named.
  std::list<Job>::const_iterator next_to_write() const;
  void start_writing(const Job& job);

  Tasks& tasks_;
  SaveOutlets outlets_;
  std::vector<std::weak_ptr<SaveJob>> unnamed_;
  std::list<Job> named_;
  std::list<Readback> readbacks_;
  std::set<Path> writing_;
};

}  // namespace tt
