#pragma once

#include <functional>
#include <list>
#include <set>

#include "app/common/tasks.hpp"
#include "app/session/output/save_job.hpp"
#include "core/error.hpp"
#include "core/pixels/region.hpp"
#include "interop/gl_image.hpp"

namespace tt {

/// Thrown when a file that the user asked for was not written. The window shows the error until it is dismissed.
class SaveFailed : public Error {
 public:
  using Error::Error;
};

/// Returns a timestamped file name in the working folder, for a screenshot or a recording.
Path dated_name(std::string_view extension);

std::string saved_message(const Path& path, const std::vector<std::string>& warnings);

/// The callbacks that report a finished file.
struct SaveOutlets {
  std::function<void(const std::string&)> tell;  ///< Receives a one-line message about each file.
  std::function<void(const Path&)> offer;        ///< Receives each file whose location the user did not choose.
};

/// Runs save jobs. It reads their pixels back from GL asynchronously, then encodes and writes each in a background
/// task.
class Saver {
 public:
  using Job = std::shared_ptr<SaveJob>;

  Saver(Tasks& tasks, SaveOutlets outlets) : tasks_(tasks), outlets_(std::move(outlets)) {}

  Job begin(const Document& document, SaveJob::Content content = SaveJob::Content::picture);

  /// Gives the job its path. From then on the saver owns the job, and writes it once it is ready.
  void name(const Job& job, const Path& path, bool replaces);

  /// `read` and `read_framebuffer` give the job its pixels. The latter reads `part` of the bound framebuffer, whose
  /// full size is `size`.
  void read(const Job& job, const GlTexture& texture);
  void read_framebuffer(const Job& job, Size size, Region part);

  /// Cancels a job that has no pixels yet. If it has no name either, naming it later results in an error.
  void cancel(const Job& job);

  /// Advances the readbacks and starts writing the jobs that are ready. Throws the error of a job that has failed.
  void update();

  /// Whether any job is still waiting for its file name from a dialog or a prompt.
  bool awaits_name() const;

  /// Whether `update` has to be called again soon.
  bool wants_update() const;

  /// Whether no readback or write is in progress. Jobs that are still waiting for a result or a name do not count.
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
