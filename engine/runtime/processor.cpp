#include "engine/runtime/processor.hpp"

#include <algorithm>

#include "core/cuda/trace.hpp"
#include "core/error.hpp"
#include "core/format_table.hpp"

namespace tt {
namespace {

using Place = PlannedImage::Place;

/// Runs for which pooled memory may lie unused before it is freed.
constexpr int pool_patience = 8;

/// What is queued on a GPU cannot be cancelled, so a run that may be stopped waits after each long pass.
constexpr double cost_worth_waiting_for = 1e9;

ImageView bound(const ImageView& view, const ImageDesc& planned) {
  if (!view.desc.stored_like(planned)) {
    throw Error("the plan is for a {} image, but was given {}", name_of(planned), name_of(view.desc));
  }
  return view.as(planned);
}

}  // namespace

Processor::Processor(std::unique_ptr<Backend> backend, long long cache_budget)
    : backend_(std::move(backend)), cache_(cache_budget) {}

const Plan& Processor::plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested) {
  if (request_ && request_->cache_revision == cache_.revision() && request_->requested == requested &&
      std::ranges::equal(request_->inputs, inputs) && request_->stack == stack) {
    return plan_;
  }
  std::vector all(inputs.begin(), inputs.end());
  all.insert(all.end(), history_.recalled().begin(), history_.recalled().end());
  plan_ = make_plan(stack, all, requested, [&](ContentId key) { return cache_.contains(key); });
  request_ = Request{stack, {inputs.begin(), inputs.end()}, requested, cache_.revision()};
  return plan_;
}

void Processor::run(const Plan& plan, std::span<const ImageView> inputs, const ImageView& result,
                    std::span<const ImageView> extras, const std::stop_token& stop) {
  views_.assign(plan.images.size(), {});
  held_.assign(plan.images.size(), nullptr);
  for (std::size_t number = 0; const PlannedImage& image : plan.images) {
    if (image.place == Place::result) views_[number] = bound(result, image.desc);
    if (image.place == Place::extra) views_[number] = bound(extras[image.index], image.desc);
    if (image.place == Place::input && plan.reads_input(number))
      views_[number] =
          bound(number < inputs.size() ? inputs[number] : history_.view(number - inputs.size()), image.desc);
    if (image.place == Place::cached) {
      held_[number] = cache_.get(image.key);
      views_[number] = held_[number]->view;
    }
    ++number;
  }
  backend_->trim(pool_patience);  // First, as during a drag every run may be cancelled.
  run_passes(plan, stop);
  if (plan.measures) figures_.fetch(*plan.measures, views_);
}

void Processor::run_passes(const Plan& plan, const std::stop_token& stop) {
  if (timer_) timer_->begin(plan);
  history_.begin_run();
  for (int number = 0; const Pass& pass : plan.passes) {
    const PlannedImage& output = plan.images[pass.output];
    auto& memory = held_[pass.output];
    if (output.place != Place::result && output.place != Place::extra) {
      memory = output.place == Place::in_place ? held_[output.index] : backend_->acquire(output.desc);
      views_[pass.output] = memory->view.as(output.desc);
    }
    const TraceRange range(plan.pass_names[number].c_str());
    backend_->run(pass, views_, stop);
    if (timer_) timer_->pass_queued();
    if (output.place == Place::to_cache) cache_.put(output.key, memory);
    if (output.place == Place::to_history) history_.remember(plan.memory_names.at(output.index), output.desc, memory);
    for (std::size_t image = 0; image < held_.size(); ++image) {
      if (plan.images[image].last_reader == number && plan.images[image].place != Place::readout) held_[image].reset();
    }
    ++number;
    if (stop.stop_possible() && pass.cost > cost_worth_waiting_for) backend_->finish();
  }
}

Frame Processor::process(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                         const std::stop_token& stop) {
  return process_all(stack, inputs, std::move(requested), stop).front();
}

std::vector<Frame> Processor::process_all(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                                          const std::stop_token& stop) {
  requested.in_place = false;  // Frames are shared.
  return retrying([&] {
    std::vector<Frame> frames;
    for (const auto& output : queue(stack, inputs, requested, stop)) frames.push_back(backend_->download(output));
    return frames;
  });
}

void Processor::measure(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                        const std::stop_token& stop) {
  requested.in_place = false;
  retrying([&] { queue(stack, inputs, requested, stop); });
  backend_->finish();
}

void Processor::free_memory() {
  cache_.clear();
  uploads_.clear();
  held_.clear();
  backend_->trim(0);
}

std::vector<std::shared_ptr<Image>> Processor::queue(const Stack& stack, std::span<const NamedFrame> inputs,
                                                     const Outputs& requested, const std::stop_token& stop) {
  std::vector<InputDesc> descs;
  for (const auto& [name, frame, moving] : inputs)
    descs.push_back({name, frame.desc, moving ? moving_content : frame.content});
  const Plan& planned = plan(stack, descs, requested);

  std::erase_if(uploads_, [&](const auto& entry) {
    return std::ranges::none_of(inputs, [&](const NamedFrame& input) {
      return input.name == entry.first && input.frame.content == entry.second.content;
    });
  });
  std::vector<ImageView> views(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!planned.reads_input(i)) continue;
    Upload& upload = uploads_[inputs[i].name];
    if (!upload.image) upload = {inputs[i].frame.content, backend_->upload(inputs[i].frame)};
    views[i] = upload.image->view;
  }
  std::vector outputs{backend_->acquire(planned.result)};
  std::vector<ImageView> extras(planned.extras.size());
  for (std::size_t i = 0; i < extras.size(); ++i)
    extras[i] = outputs.emplace_back(backend_->acquire(planned.extras[i]))->view;
  run(planned, views, outputs[0]->view, extras, stop);
  return outputs;
}

PassTimer& Processor::timer() {
  if (!timer_) timer_ = std::make_unique<PassTimer>(*backend_);
  return *timer_;
}

}  // namespace tt
