#include "app/session/render/mapped_work.hpp"

#include <utility>

#include "interop/mapping.hpp"

namespace tt {

void MappedWork::fill(GlImage& image, std::function<void(const std::exception&)> fail) {
  if (image.awaited.on_device) add({.images = {&image}, .fail = std::move(fail)});
}

void MappedWork::run() {
  const std::vector<Job> jobs = std::exchange(jobs_, {});
  if (jobs.empty()) return;
  std::vector<GlImage*> images;
  for (const Job& job : jobs) images.insert(images.end(), job.images.begin(), job.images.end());
  try {
    if (!backend_) backend_ = make_cuda_backend();
    const Mapping mapping(images, backend_->stream());
    ++maps_;
    for (GlImage* const image : images) {
      if (image->awaited.on_device) backend_->unpack(image->awaited, mapping.view(*image));
      image->awaited = {};
    }
    for (const Job& job : jobs) {
      if (job.run) run_job(job, mapping);
    }
  } catch (const std::exception& error) {
    for (const Job& job : jobs) job.fail(error);
  }
}

// Jobs run one after the other, so that each one's time is its own.
void MappedWork::run_job(const Job& job, const Mapping& mapping) {
  if (job.backend != nullptr) backend_->order(backend_->stream(), job.backend->stream());
  try {
    job.run(mapping, job.backend != nullptr ? *job.backend : *backend_);
  } catch (const std::exception& error) {
    job.fail(error);
  }
  if (job.backend != nullptr) backend_->order(job.backend->stream(), backend_->stream());
}

}  // namespace tt
