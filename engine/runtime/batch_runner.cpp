#include "engine/runtime/batch_runner.hpp"

#include <algorithm>

#include "engine/runtime/batch_plan.hpp"

namespace tt {
namespace {

constexpr std::size_t most_prepared = 64;

/// All that a direct program depends on but the stack and the names: not where the images lie, beyond their alignment.
void make_signature(const BatchRunner::Call& call, std::vector<long long>& signature) {
  signature.assign(1, call.budget);
  for (const auto& [name, batch, dynamic] : call.images) {
    const Frame& frame = batch.first;
    const Plane& lead = frame.planes[0];
    signature.insert(signature.end(),
                     {dynamic ? 0 : static_cast<long long>(frame.content), frame.desc.width, frame.desc.height,
                      frame.desc.format.channels, static_cast<int>(frame.desc.alpha),
                      static_cast<int>(frame.number.value_or(as_number(frame.desc.format.sample))),
                      (frame.on_device ? 1 : 0) + (frame.yuv ? 2 : 0), reinterpret_cast<std::intptr_t>(lead.first) % 16,
                      lead.x_stride, lead.y_stride, batch.many_channels.size, batch.many_channels.stride,
                      static_cast<int>(batch.overlap_with(call.images.back().batch)), std::ssize(batch.axes)});
    for (int channel = 1; channel < frame.desc.format.channels; ++channel)
      signature.push_back(frame.planes.at(channel).first - lead.first);
    for (const ArrayAxis& axis : batch.axes) signature.insert(signature.end(), {axis.size, axis.stride});
  }
}

std::vector<NamedFrame> inputs_of_entry(const Batches& images, long long entry) {
  std::vector<NamedFrame> inputs;
  for (const auto& [name, batch, dynamic] : std::span(images).first(images.size() - 1))
    inputs.push_back({name, batch.entry(entry), dynamic});
  return inputs;
}

/// The caller's stream may still be filling an input in host memory.
void wait_for_host_inputs(Backend& backend, std::span<const NamedBatch> inputs) {
  const auto is_on_host = [](const NamedBatch& image) { return image.dynamic && !image.batch.first.on_device; };
  if (std::ranges::any_of(inputs, is_on_host)) backend.finish();
}

/// Sends launches to a caller's stream.
class OnStream {
 public:
  OnStream(Backend& backend, StreamHandle stream, long long bytes, std::span<const std::shared_ptr<Image>> images)
      : scratch(backend.enter_stream(stream, bytes, images)), backend_(backend) {}
  OnStream(const OnStream&) = delete;
  OnStream& operator=(const OnStream&) = delete;
  ~OnStream() { backend_.leave_stream(); }

  unsigned char* const scratch;

 private:
  Backend& backend_;
};

}  // namespace

InTurn::InTurn(Backend& backend, StreamHandle stream) : backend_(backend), stream_(stream) {
  if (backend.is_capturing(stream)) {
    throw UsageError(
        "this call cannot be captured in a CUDA graph: that needs NVRTC and images in device memory, with no YUV, "
        "temporal stage or kernel file, and no strips");
  }
  backend.order(stream, backend.stream());
}

InTurn::~InTurn() {
  try {
    backend_.order(backend_.stream(), stream_);
  } catch (const Error&) {
    return;  // It is a fault, which the caller's next CUDA call reports.
  }
}

void BatchRunner::prepare(const Call& call) {
  if (prepared_for(call).program) return;
  Batches images = call.images;
  arrange(*call.stack, images, false);
  frames_.prepare(*call.stack, inputs_of_entry(images, 0), images.back().batch.first.desc.format.sample);
}

void BatchRunner::run(const Call& call) {
  Prepared& prepared = prepared_for(call);
  if (!prepared.program) {
    run_staged(call);
    return;
  }
  for (std::size_t i = 0; i < call.images.size(); ++i) {
    if (prepared.views[i].texture == 0)
      prepared.views[i].data = call.images[i].batch.first.planes[0].first + prepared.offsets[i];
  }
  const OnStream on_stream(frames_.backend(), call.stream, prepared.program->scratch_bytes(), prepared.uploaded);
  frames_.processor().executor().run(*prepared.program,
                                     {.inputs = std::span(prepared.views).first(call.images.size() - 1),
                                      .result = prepared.views.back(),
                                      .scratch = on_stream.scratch});
}

void BatchRunner::run_on_surface(const Call& call, const ImageView& surface, bool bottom_up) {
  Batches images = call.images;
  images.push_back(images[0]);
  broadcast(images);
  wait_for_host_inputs(frames_.backend(), images);
  frames_.run_on_surface(*call.stack, inputs_of_entry(images, 0), surface, bottom_up, call.budget);
}

BatchRunner::Prepared& BatchRunner::prepared_for(const Call& call) {
  make_signature(call, signature_);
  const auto found = std::ranges::find_if(prepared_, [&](const Prepared& prepared) {
    return prepared.stack == call.stack && prepared.signature == signature_ &&
           std::ranges::equal(prepared.names, call.images, {}, {}, &NamedBatch::name);
  });
  if (found != prepared_.end()) {
    prepared_.splice(prepared_.begin(), prepared_, found);
    return *found;
  }
  Prepared prepared{call.stack, signature_};
  for (const NamedBatch& image : call.images) prepared.names.push_back(image.name);
  if (frames_.backend().target().capability > 0) prepare_direct(call, prepared);
  // A stack that the caller has dropped, as each `set` does, will never be asked for again.
  const auto is_dropped = [&](const Prepared& old) {
    return old.stack.use_count() == std::ranges::count(prepared_, old.stack, &Prepared::stack);
  };
  for (auto old = prepared_.end(); old != prepared_.begin();) {
    if (--old; prepared_.size() < most_prepared && !is_dropped(*old)) continue;
    if (!old->uploaded.empty()) frames_.backend().finish();  // The pool is about to lend those images again.
    old = prepared_.erase(old);
  }
  return prepared_.emplace_front(std::move(prepared));
}

void BatchRunner::prepare_direct(const Call& call, Prepared& prepared) {
  Batches images = call.images;
  arrange(*call.stack, images, true);
  if (!can_run_directly(*call.stack, images)) return;
  Target target = frames_.backend().target();
  target.generates = true;
  Program program = lower(direct_graph(*call.stack, images), target);
  if (call.budget > 0 && program.scratch_bytes() > call.budget) return;
  if (Linker::link(program, frames_.backend()) != Linker::Outcome::linked) return;

  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto& [name, batch, dynamic] = images[i];
    ImageView view = dynamic ? batch.strided_view().second : ImageView{};
    if (!dynamic && program.reads_input(i)) view = prepared.uploaded.emplace_back(frames_.uploaded(batch.first))->view;
    prepared.views.push_back(view);
    prepared.offsets.push_back(dynamic ? view.data - call.images[i].batch.first.planes[0].first : 0);
  }
  prepared.program = std::move(program);
}

void BatchRunner::run_staged(const Call& call) {
  Backend& backend = frames_.backend();
  Batches images = call.images;
  arrange(*call.stack, images, false);
  const InTurn turn(backend, call.stream);
  wait_for_host_inputs(backend, std::span(images).first(images.size() - 1));

  const Batch& result = images.back().batch;
  const auto is_in_the_way = [&](const NamedBatch& image) {
    return image.dynamic && image.batch.overlap_with(result) == Overlap::partial;
  };
  if (result.entries() == 1 || std::none_of(images.begin(), images.end() - 1, is_in_the_way)) {
    for (long long entry = 0; entry < result.entries(); ++entry)
      frames_.run(*call.stack, inputs_of_entry(images, entry), result.entry(entry), call.budget);
    return;
  }
  // One entry's result would overwrite another's input, so none is written until all are there.
  if (call.budget > 0)
    throw UsageError("a batch whose result partly overlaps an input cannot keep to a scratch budget");
  std::vector<std::shared_ptr<Image>> results(result.entries());
  for (long long entry = 0; entry < result.entries(); ++entry)
    results[entry] = frames_.result_of(*call.stack, inputs_of_entry(images, entry), result.first.desc.format.sample);
  for (long long entry = 0; entry < result.entries(); ++entry) backend.pack(results[entry], 0, result.entry(entry));
}

}  // namespace tt
