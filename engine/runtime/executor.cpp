#include "engine/runtime/executor.hpp"

#include "core/cuda/trace.hpp"
#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

using Place = GraphImage::Place;

/// Runs for which pooled memory may lie unused before it is freed.
constexpr int pool_idle_runs = 8;

/// What is queued on a GPU cannot be cancelled, so a run that may be stopped waits after each long launch.
constexpr double cost_worth_waiting_for = 1e9;

ImageView bound(const ImageView& view, const GraphImage& image) {
  if (!view.desc.stored_like(image.desc))
    throw Error("the program is for a {} image, but was given {}", name_of(image.desc), name_of(view.desc));
  return view.as(image.desc);
}

}  // namespace

void Executor::run(const Program& program, const Bindings& bindings, const std::stop_token& stop) {
  bind(program, bindings);
  if (timer) timer->begin(program);
  if (program.textured) history.begin_run();
  for (std::size_t number = 0; number < program.launches.size(); ++number) {
    const Launch& launch = program.launches[number];
    const TraceRange range(program.pass_names[launch.of_pass].c_str());
    backend->run(launch, views_, stop);
    if (stop.stop_requested()) throw Cancelled{};
    if (timer) timer->launch_queued();
    if (number + 1 == program.launches.size() || program.launches[number + 1].of_pass != launch.of_pass)
      keep_output(program, program.passes[launch.of_pass]);
    if (stop.stop_possible() && launch.cost > cost_worth_waiting_for) backend->finish();
  }
  if (program.measures) measurements.fetch(*program.measures, views_);
  images_.clear();
  slots_.clear();
}

void Executor::bind(const Program& program, const Bindings& bindings) {
  views_.assign(program.images.size(), {});
  images_.assign(program.images.size(), nullptr);
  slots_.assign(program.slots.size(), nullptr);
  // Before anything is taken, as during a drag every run may be cancelled.
  if (program.textured) backend->trim(pool_idle_runs);
  for (std::size_t number = 0; number < program.images.size(); ++number) {
    const GraphImage& image = program.images[number];
    ImageView& view = views_[number];
    switch (image.place) {
      case Place::unused: break;
      case Place::result: view = bound(bindings.result, image); break;
      case Place::extra: view = bound(bindings.extras[image.index], image); break;
      case Place::input:
        if (!program.reads_input(number)) break;
        view = bound(
            number < bindings.inputs.size() ? bindings.inputs[number] : history.view(number - bindings.inputs.size()),
            image);
        break;
      case Place::scratch:
        if (const ScratchSlot& slot = program.slots[image.index]; !slot.layout.textured()) {
          view = scratch_view(image.desc, bindings.scratch + slot.offset);
        } else {
          if (!slots_[image.index]) slots_[image.index] = backend->acquire(slot.desc, slot.layout.backing);
          view = slots_[image.index]->view.as(image.desc);
        }
        break;
      default:
        images_[number] = image.place == Place::cached ? cache.get(image.key) : backend->acquire(image.desc);
        view = images_[number]->view.as(image.desc);
    }
  }
}

void Executor::keep_output(const Program& program, const Pass& pass) {
  const GraphImage& output = program.images[pass.output];
  if (output.place == Place::to_cache) cache.put(output.key, images_[pass.output]);
  if (output.place == Place::to_history)
    history.save_state(program.memory_names.at(output.index), output.desc, images_[pass.output]);
}

void Executor::free_memory() {
  cache.clear();
  images_.clear();
  slots_.clear();
  backend->trim(0);
}

}  // namespace tt
