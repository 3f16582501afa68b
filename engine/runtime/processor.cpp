#include "engine/runtime/processor.hpp"

#include <algorithm>

namespace tt {

Processor::Processor(std::unique_ptr<Backend> backend, long long cache_budget)
    : target(backend->target()), executor_(std::move(backend), cache_budget) {}

void Processor::generate_kernels(Generation generation, std::function<void()> wake) {
  generation_ = generation;
  target.generates = generation != Generation::never && target.capability > 0;
  if (wake) linker_.wake = std::move(wake);
  if (program_.provisional) request_.reset();
}

const Program& Processor::plan(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested) {
  const Cache& cache = executor_.cache;
  if (request_ && !has_new_kernels() && request_->cache_revision == cache.revision() && request_->target == target &&
      request_->requested == requested && std::ranges::equal(request_->inputs, inputs) && request_->stack == stack) {
    return program_;
  }
  std::vector all(inputs.begin(), inputs.end());
  std::ranges::copy(executor_.history.previous_states(), std::back_inserter(all));
  program_ = lower_and_link(make_graph(stack, all, requested, [&](ContentId key) { return cache.contains(key); }));
  request_ = Request{stack, {inputs.begin(), inputs.end()}, requested, cache.revision(), target};
  return program_;
}

Program Processor::lower_and_link(Graph graph) {
  if (!target.generates) return lower(std::move(graph), target);
  linker_.take_news();
  Program program = lower(graph, target);
  const Linker::Outcome outcome = generation_ == Generation::in_background
                                      ? linker_.link_if_compiled(program, backend())
                                      : Linker::link(program, backend());
  if (outcome == Linker::Outcome::linked) return program;
  Target precompiled = target;
  precompiled.generates = false;
  program = lower(std::move(graph), precompiled);
  program.provisional = outcome == Linker::Outcome::compiling;
  return program;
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
    for (const auto& output : queue(stack, inputs, requested, stop)) frames.push_back(backend().download(output));
    return frames;
  });
}

void Processor::process_into(const Frame& result, const Stack& stack, std::span<const NamedFrame> inputs,
                             Outputs requested) {
  requested.in_place = false;
  retrying([&] { backend().pack(queue(stack, inputs, requested, {}).front(), 0, result); });
}

void Processor::measure(const Stack& stack, std::span<const NamedFrame> inputs, Outputs requested,
                        const std::stop_token& stop) {
  requested.in_place = false;
  retrying([&] { queue(stack, inputs, requested, stop); });
  backend().finish();
}

void Processor::free_memory() {
  uploads_.clear();
  executor_.free_memory();
}

std::vector<std::shared_ptr<Image>> Processor::queue(const Stack& stack, std::span<const NamedFrame> inputs,
                                                     const Outputs& requested, const std::stop_token& stop) {
  std::vector<InputDesc> descs;
  for (const auto& [name, frame, dynamic] : inputs)
    descs.push_back({name, frame.desc, dynamic ? dynamic_content : frame.content});
  const Program& planned = plan(stack, descs, requested);

  std::erase_if(uploads_, [&](const auto& entry) {
    return std::ranges::none_of(inputs, [&](const NamedFrame& input) {
      return input.name == entry.first && input.frame.content == entry.second.content;
    });
  });
  std::vector<ImageView> views(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!planned.reads_input(i)) continue;
    Upload& upload = uploads_[inputs[i].name];
    if (!upload.image) upload = {inputs[i].frame.content, backend().upload(inputs[i].frame)};
    views[i] = upload.image->view;
  }
  std::vector outputs{backend().acquire(planned.result)};
  std::vector<ImageView> extras(planned.extras.size());
  for (std::size_t i = 0; i < extras.size(); ++i)
    extras[i] = outputs.emplace_back(backend().acquire(planned.extras[i]))->view;
  run(planned, views, outputs[0]->view, extras, stop);
  return outputs;
}

LaunchTimer& Processor::timer() {
  if (!executor_.timer) executor_.timer = std::make_unique<LaunchTimer>(backend());
  return *executor_.timer;
}

}  // namespace tt
