#pragma once

#include <functional>
#include <vector>

#include "interop/gl_image.hpp"
#include "kernels/backend.hpp"

namespace tt {

class Mapping;

/// Collects the CUDA work of all panes, and runs it inside one map. Their images must stay until then.
class MappedWork {
 public:
  struct Job {
    std::vector<GlImage*> images;  ///< Those that await a frame get it before any job runs.
    Backend* backend = nullptr;    ///< Whose stream the work goes to, if not that of the back end which `run` is given.
    std::function<void(const Mapping&, Backend&)> run;  ///< It may be empty. It must not call GL.
    std::function<void(const std::exception&)> fail;
  };

  void add(Job job) { jobs_.push_back(std::move(job)); }

  /// For a texture that may await a frame from device memory.
  void fill(GlImage& image, std::function<void(const std::exception&)> fail);

  /// Never waits for the GPU. With no jobs, it does not touch CUDA.
  void run();

  /// How often it has mapped.
  std::uint64_t maps() const { return maps_; }

 private:
  void run_job(const Job& job, const Mapping& mapping);

  std::vector<Job> jobs_;
  std::unique_ptr<Backend> backend_;
  std::uint64_t maps_ = 0;
};

}  // namespace tt
