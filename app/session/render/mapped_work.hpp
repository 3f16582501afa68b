#pragma once

#include <functional>
#include <vector>

#include "interop/gl_image.hpp"
#include "kernels/backend.hpp"

namespace tt {

class Mapping;

/// Collects the CUDA work of all panes and runs it under a single CUDA-GL interop mapping. The jobs' images must stay
/// alive until `run`.
class MappedWork {
 public:
  struct Job {
    std::vector<GlImage*> images;  ///< The images to map. Any that wait for a frame are filled before any job runs.
    /// The back end whose stream the work uses, if it is not the one passed to the `run` callback.
    Backend* backend = nullptr;
    std::function<void(const Mapping&, Backend&)> run;  ///< The work, which may be empty. It must not call GL.
    std::function<void(const std::exception&)> fail;
  };

  void add(Job job) { jobs_.push_back(std::move(job)); }

  /// Adds a job that only fills `image`, a texture that may be waiting for a frame from device memory.
  void fill(GlImage& image, std::function<void(const std::exception&)> fail);

  /// Runs the jobs without waiting for the GPU. With no jobs, it makes no CUDA calls.
  void run();

  /// Returns how many times the GL resources have been mapped.
  std::uint64_t maps() const { return maps_; }

 private:
  void run_job(const Job& job, const Mapping& mapping);

  std::vector<Job> jobs_;
  std::unique_ptr<Backend> backend_;
  std::uint64_t maps_ = 0;
};

}  // namespace tt
