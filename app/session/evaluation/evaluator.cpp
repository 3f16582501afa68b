#include "app/session/evaluation/evaluator.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "kernels/user/program.hpp"

namespace tt {
namespace {

constexpr double slow_microseconds = 30'000;

/// A job may run this long after it has become stale. Cancelling at once would show nothing during a drag.
constexpr std::chrono::milliseconds grace{120};

/// What a user's kernel costs is known only once it has run.
bool may_be_slow(const Pass& pass) {
  const auto* const call = pass.as<UserCall>();
  return call != nullptr &&
         call->program->report(pass.stage).value_or(KernelReport{INFINITY}).microseconds > slow_microseconds;
}

/// The names of a plan's extras, in their order.
std::vector<std::string> extras_of(const Outputs& requested) {
  std::vector names = requested.extras;
  names.emplace_back(Evaluator::difference_name);
  return names;
}

}  // namespace

bool RenderRequest::same_as(const RenderRequest& other) const {
  const auto content = [](const NamedFrame& input) { return input.frame.content; };
  return preset == other.preset && scene == other.scene && measures == other.measures && this->other == other.other &&
         difference == other.difference && profile == other.profile &&
         std::ranges::equal(frames, other.frames, {}, content, content);
}

Outputs RenderRequest::requested() const {
  Outputs requested{.edited_stage = edited_stage,
                    .in_place = scene && !shows(source_name),
                    .measures = measures,
                    .difference_from = difference ? other : "",
                    .caches_subject = measures.region && !playing,
                    .profile = profile};
  for (const std::string& image : std::set{measures.subject, other}) {
    if (!image.empty() && image != source_name) requested.extras.push_back(image);
  }
  return requested;
}

bool RenderRequest::plays_on(const RenderRequest& before) const {
  return playing && source_frame != before.source_frame && jumps == before.jumps && preset == before.preset &&
         scene == before.scene;
}

Evaluator::Evaluator(Mode mode, std::function<void()> wake, Generation generation)
    : mode_(mode), generation_(generation), wake_(std::move(wake)), worker_(mode, generation, wake_) {}

GlProcessor& Evaluator::gl() {
  if (gl_) return *gl_;
  gl_ = std::make_unique<GlProcessor>();
  gl_->processor().timer();
  gl_->processor().generate_kernels(generation_, wake_);
  return *gl_;
}

void Evaluator::request(const RenderRequest& request) {
  if (request_number_ > 0 && request.same_as(request_)) return;
  shows_preset_ = (shows_preset_ || settled_) && request.plays_on(request_);
  may_repeat_ = !request.plays_on(request_);
  request_ = request;
  ++request_number_;
  due_ = true;
  settled_ = false;
  lacked_memory_ = 0;
  if (!request.measures.any()) measurements_.reset();
  if (!request.profile) profile_.reset();
  std::erase_if(times_, [&](const auto& time) { return request.preset.stack.find(time.first) < 0; });
}

void Evaluator::set_scene_time(double seconds) {
  if (std::exchange(scene_time_, seconds) != seconds && request_.follows_scene_time() && error_.empty()) due_ = true;
}

bool Evaluator::wants_update() const {
  return (due_ && !running_) ||
         (gl_ && (gl_->processor().timer().waiting() || gl_->processor().measurements().waiting()));
}

Shown Evaluator::image(const std::string& name) const {
  if (name.empty() || name == source_name) return name.empty() ? result() : source_;
  const auto found = extras_.find(name);
  return found == extras_.end() ? Shown{} : found->second;
}

std::shared_ptr<const Frame> Evaluator::exact(const std::string& name) const {
  const bool unfiltered = name.empty() && std::ranges::all_of(request_.preset.stack.stages, &Stage::bypassed);
  const auto found =
      std::ranges::find(request_.frames, unfiltered ? source_name : std::string_view(name), &NamedFrame::name);
  return found != request_.frames.end() ? found->frame.exact : nullptr;
}

std::vector<NamedFrame> Evaluator::host_inputs() {
  std::vector<NamedFrame> inputs;
  if (scene_) {
    scene_->draw(scene_time_);
    const bool inspects_depth = request_.shows(depth_input) || request_.measures.other == depth_input;
    inputs = scene_->read_back(request_.preset.stack, inspects_depth);
  }
  inputs.insert(inputs.end(), request_.frames.begin(), request_.frames.end());
  return inputs;
}

void Evaluator::poll() try {
  if (const auto timings = gl_ ? gl_->processor().timer().poll() : std::nullopt) note(*timings);
  if (gl_) note(gl_->processor().measurements().poll());
  // Once more, for the times of the generated kernels.
  if (gl_ && ran_on_gl_ && gl_->processor().has_new_kernels() && error_.empty()) due_ = true;
  if (!running_) return;
  if (running_->request_number != request_number_ && Clock::now() - running_->started > grace) worker_.cancel();
  auto outcome = worker_.take_outcome();
  if (!outcome) return;
  if (outcome->history) gl().processor().take_history(std::move(*outcome->history));
  const Running job = std::move(*running_);
  running_.reset();
  finish_async(job, *outcome);
} catch (const std::exception& error) {
  fail(message_of(error));
}

void Evaluator::start(MappedWork& work) {
  try {
    if (!running_ && std::exchange(due_, false)) evaluate(work);
  } catch (const std::exception& error) {
    fail(message_of(error));
  }
  if (source_.texture == nullptr || scene_) return;
  work.fill(source_texture_.texture(), [this](const std::exception& error) {
    source_texture_.texture().awaited = {};
    fail(message_of(error));
  });
}

void Evaluator::evaluate(MappedWork& work) {
  ran_on_gl_ = false;
  advance_serial();
  prepare_source();
  const auto is_idle = [](const Stage& stage) { return stage.bypassed && stage.from.empty(); };
  if (std::ranges::all_of(request_.preset.stack.stages, is_idle) && request_.requested().extras.empty() &&
      !request_.difference && !request_.measures.any() && !request_.profile) {
    if (scene_) scene_->draw(scene_time_);
    if (scene_) source_ = shown(scene_->colour());
    show({}, ordered_inputs());
    settled_ = true;
  } else if (!try_on_gl(work)) {
    start_async();
  }
}

void Evaluator::advance_serial() {
  const std::tuple now{request_.source_frame, request_.jumps, request_.follows_scene_time() ? scene_time_ : 0};
  // Without a video or a live source, no further frame would ever replace the temporal history.
  const bool moves = request_.source_frame != 0 || request_.follows_scene_time();
  const bool follows = moves && request_.jumps == std::get<1>(evaluated_at_) && moved_;
  moved_ = moves;
  if (now != evaluated_at_) serial_ += follows ? 1 : 2;
  time_ = request_.time.value_or(
      Time{static_cast<float>(scene_time_), follows ? time_.frame + (now != evaluated_at_ ? 1 : 0) : 0});
  evaluated_at_ = now;
}

void Evaluator::prepare_source() {
  const ContentId content = request_.scene ? dynamic_content : request_.frames.at(0).frame.content;
  const bool same_scene = request_.scene == (scene_ ? std::optional(scene_->size()) : std::nullopt);
  if (source_.texture != nullptr && content == source_content_ && same_scene) return;

  // While a video plays, the last result stays up until the next is there.
  const bool plays_on = request_.source_frame != 0 && !request_.scene && !scene_;
  source_ = {};
  if (!plays_on) {
    result_ = {};
    extras_.clear();
    times_.clear();
  }
  scene_.reset();
  revision_ = new_content_id();
  if (request_.scene) {
    scene_ = std::make_unique<Scene>(*request_.scene);
    scene_->draw(scene_time_);
    source_ = shown(scene_->colour());
  } else {
    source_ = source_texture_.upload(request_.frames[0].frame);
  }
  source_content_ = content;
}

// What GL cannot hold, the worker may still manage.
bool Evaluator::try_on_gl(MappedWork& work) {
  if (mode_ != Mode::cuda_interop || source_.step > 1 || lacked_memory_ > 1) return false;
  try {
    return gl().processor().retrying([&] {
      const Program* const plan = plan_on_gl();
      if (plan == nullptr) return false;
      result_ = {};  // Those textures may now be replaced.
      extras_.clear();
      work.add({gl_->prepare(*plan, gl_inputs_), &gl_->processor().backend(),
                [this, plan](const Mapping& mapping, Backend& /*own*/) { run_on_gl(*plan, mapping); },
                std::bind_front(&Evaluator::fail_on_gl, this)});
      return true;
    });
  } catch (const OutOfMemory&) {
    input_buffers_ = {};
    return false;
  }
}

/// Null if it has to run on the worker.
const Program* Evaluator::plan_on_gl() {
  if (scene_) {
    gl_inputs_ = scene_->textures();
  } else {
    gl_inputs_.assign(1, {std::string(source_name), &source_texture_.texture(), source_content_});
  }
  input_buffers_.append(std::span(request_.frames).subspan(scene_ ? 0 : 1), gl_inputs_);
  gl_->processor().move_to(serial_, time_);

  if (scene_) scene_->draw(scene_time_);
  const Program& plan = gl_->plan(request_.preset.stack, gl_inputs_, request_.requested());
  if (plan.cost() * microseconds_per_read_ > slow_microseconds) return nullptr;
  if (std::ranges::any_of(plan.passes, may_be_slow)) return nullptr;
  const auto too_large = [](const ImageDesc& desc) {
    return std::max(desc.width, desc.height) > largest_texture_side();
  };
  return too_large(plan.result) || std::ranges::any_of(plan.extras, too_large) ? nullptr : &plan;
}

void Evaluator::run_on_gl(const Program& plan, const Mapping& mapping) {
  show(shown(gl_->run(plan, gl_inputs_, mapping)), ordered_inputs());
  if (request_.preset.stack.temporal()) result_inputs_.history = gl_->processor().executor().history;
  const std::vector<std::string> names = extras_of(request_.requested());
  for (std::size_t i = 0; i < plan.extras.size(); ++i) extras_[names.at(i)] = shown(gl_->extra(i));
  if (scene_) source_ = shown(scene_->colour());
  settled_ = ran_on_gl_ = true;
}

/// For lack of memory it is tried once more with the cache freed, and then on the worker.
void Evaluator::fail_on_gl(const std::exception& error) {
  if (dynamic_cast<const OutOfMemory*>(&error) == nullptr) {
    fail(message_of(error));
    return;
  }
  gl_->processor().free_memory();
  ++lacked_memory_;
  due_ = true;
}

void Evaluator::start_async() {
  Worker::Job job{request_.preset.stack, host_inputs(), request_.requested(), serial_, time_};
  running_ = Running{job.inputs[0].frame, extras_of(job.requested), request_number_, Clock::now(), ordered_inputs()};
  if (mode_ == Mode::cuda_interop) {  // The temporal history goes with the frame, whichever thread runs that.
    if (lacked_memory_ > 1) input_buffers_ = {};
    gl().processor().backend().finish();
    job.history = gl_->processor().give_history();
  }
  worker_.start(std::move(job));
}

void Evaluator::finish_async(const Running& job, const Worker::Outcome& outcome) {
  const bool newest = job.request_number == request_number_;
  if (newest && outcome.out_of_memory && gl_ && std::exchange(made_room_for_, request_number_) != request_number_) {
    gl_->processor().free_memory();
    start_async();
    return;
  }
  if (newest && !outcome.error.empty()) fail(outcome.error);
  if (outcome.frames.empty()) return;
  result_ = {};
  extras_.clear();
  show(result_texture_.upload(outcome.frames[0]), job.inputs);
  result_inputs_.history = outcome.history_used;
  for (std::size_t i = 0; i + 1 < outcome.frames.size(); ++i)
    extras_[job.extras.at(i)] = extra_textures_.at(i).upload(outcome.frames.at(i + 1));
  note(outcome.measurements);
  if (scene_ && request_.shows(source_name)) {  // The scene itself will have moved on by the time that this is drawn.
    source_ = shown(scene_->colour());
    source_ = source_texture_.upload(job.source);
  }
  settled_ = newest;
  if (outcome.timings) note(*outcome.timings);
}

void Evaluator::note(std::optional<Measurements> measurements) {
  if (measurements && request_.measures.any()) measurements_ = std::make_shared<Measurements>(std::move(*measurements));
}

void Evaluator::note(const Timings& timings) {
  if (request_.profile && !timings.launches.empty() && !timings.provisional)
    profile_ = std::make_shared<Timings>(timings);
  if (timings.provisional) profile_.reset();
  for (const StageTime& time : timings.stages) times_[time.stage] = time;
  if (timings.disturbed) {
    // Once more gives a true figure. A slow stack is not worth it, nor much affected.
    if (timings.microseconds < slow_microseconds && std::exchange(may_repeat_, false)) due_ = true;
  } else if (timings.cost > 0) {
    // A short run is mostly overhead, and only shows that the GPU is at least that fast.
    const double measured = timings.microseconds / timings.cost;
    microseconds_per_read_ = timings.microseconds > 1000 ? measured : std::min(measured, microseconds_per_read_);
  }
}

RunInputs Evaluator::ordered_inputs() const {
  return {request_.scene ? std::vector<NamedFrame>() : request_.frames, serial_, time_};
}

void Evaluator::show(const Shown& result, RunInputs inputs) {
  result_ = result;
  result_inputs_ = std::move(inputs);
  error_.clear();
  revision_ = new_content_id();
  ++results_;
}

void Evaluator::fail(std::string error) {
  error_ = std::move(error);
  measurements_.reset();
  settled_ = true;
  revision_ = new_content_id();
  ++results_;
}

}  // namespace tt
