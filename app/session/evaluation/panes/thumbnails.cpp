#include "app/session/evaluation/panes/thumbnails.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace tt {
namespace {

/// Stages have the atlas's first cells, and sources the rest.
constexpr int most_stages = 64;
constexpr std::size_t most_sources = ThumbnailAtlas::cells - most_stages;

constexpr double seconds_after_an_edit = 0.4;
constexpr double seconds_between_refreshes = 1;
constexpr long long largest_file = 1 << 28;
constexpr long long most_pixels_for_stages = 1 << 25;

std::string shape_of(const Picture& picture) {
  if (!picture.array) return name_of(picture.frame.desc);
  return fmt::format("({}) {}{}", picture.array->shape(), picture.complex ? "complex " : "",
                     name_of(picture.array->number));
}

/// A frame that is small enough for `thumbnail_of`, in host memory.
Frame sampled(const Frame& frame, Mode mode) {
  const int step = divide_up(std::max(frame.desc.width, frame.desc.height), 4 * ThumbnailAtlas::side);
  if (!frame.on_device) return frame.thinned(step);
  const std::array input{NamedFrame{std::string(source_name), frame.yuv ? frame : frame.thinned(step)}};
  return Processor(make_backend(mode)).process({}, input).thinned(frame.yuv ? step : 1);
}

/// A pipe can be read only once, a capture needs consent, and the scene needs GL.
bool can_load_again(const Source& source) {
  std::error_code absent;
  if (source.kind == SourceSpec::Kind::file) return std::filesystem::is_regular_file(source.name.text, absent);
  return source.kind == SourceSpec::Kind::sample || source.kind == SourceSpec::Kind::pattern ||
         source.kind == SourceSpec::Kind::sequence ||
         (source.on_disk() && std::filesystem::is_regular_file(source.name.text, absent));
}

struct StagePictures {
  std::map<std::string, Frame> thumbnails;
  std::map<std::string, Histogram> input_histograms;
};

/// Each takes a run of the stages before it.
std::map<std::string, Histogram> histograms_for_curves(const Stack& stack, const RunInputs& inputs,
                                                       Processor& processor, const std::stop_token& stop) {
  std::map<std::string, Histogram> histograms;
  Stack before;
  for (const Stage& stage : stack.stages) {
    if (stage.filter->type == &typeid(Curves)) {
      processor.measure(before, inputs.frames, {.measures = {.subject = stage.from, .histogram = true}}, stop);
      if (const auto found = processor.measurements().poll().value_or(Measurements{}).histogram)
        histograms[stage.name] = *found;
    }
    before.stages.push_back(stage);
  }
  return histograms;
}

/// Runs the stack with a reduced copy of each stage as an extra.
StagePictures stage_pictures(const Stack& stack, const RunInputs& inputs, Mode mode, const std::stop_token& stop) {
  Stack probed = stack;
  Outputs requested;
  const std::span stages = std::span(stack.stages).first(std::min<std::size_t>(stack.stages.size(), most_stages));
  const ImageDesc& source = inputs.frames[0].frame.desc;
  for (const Stage& stage : stages) {
    Stage reduce = Stage::of("resize");
    reduce.set(source.width > source.height ? "width" : "height", 1.0 * ThumbnailAtlas::side);
    reduce.from = stage.name;
    probed.add(reduce);
    requested.extras.push_back(probed.stages.back().name);
  }
  Processor processor(make_backend(mode));
  processor.take_history(inputs.history);
  processor.move_to(inputs.serial, inputs.time);
  const std::vector<Frame> frames = processor.process_all(probed, inputs.frames, requested, stop);
  StagePictures pictures{{}, histograms_for_curves(stack, inputs, processor, stop)};
  for (std::size_t i = 0; i < stages.size(); ++i)
    pictures.thumbnails[stages[i].name] = thumbnail_of(sampled(frames.at(i + 1), mode));
  return pictures;
}

}  // namespace

bool Thumbnails::update(const Document& document, const PaneImages& active, Sources& sources, const Wanted& wanted,
                        double now, bool patient) {
  postponed_ = false;
  if (std::exchange(seen_stack_, active.request.request.preset.stack) != active.request.request.preset.stack) {
    edited_at_ = now;
    next_stages_at_ = 0;
    stages_key_ = {};
    cancel_.request_stop();
  }
  if (seen_stack_.stages.empty() && !stages_.empty()) {
    stages_.clear();
    changed_ = true;
  }
  if (wanted.stages && !seen_stack_.stages.empty()) update_stages(active, now, patient);
  for (const std::size_t place : wanted.sources) {
    if (place < document.sources.size()) update_source(document.sources[place], sources, now);
  }
  return std::exchange(changed_, false);
}

void Thumbnails::update_source(const Source& source, Sources& sources, double now) {
  std::shared_ptr<const Picture> loaded;
  try {
    loaded = source.kind == SourceSpec::Kind::received ? sources.inbox.picture(source)
                                                       : sources.pictures.loaded(source.name);
  } catch (const Error&) {
    return;  // Its pane says why.
  }
  const auto known = sources_.find(source.name);
  if (known != sources_.end()) {
    known->second.wanted_at = now;
    if (!loaded || loaded->frame.content == known->second.content) return;
  }
  if (!loaded && (sources.pictures.busy() || !can_load_again(source))) return;
  if (busy_ || (known != sources_.end() && now - known->second.made_at < seconds_between_refreshes)) {
    postponed_ = true;
    return;
  }
  Entry& entry = known != sources_.end() ? known->second : new_entry(source.name);
  entry.content = loaded ? loaded->frame.content : 0;
  entry.made_at = entry.wanted_at = now;
  start([this, loaded, spec = SourceSpec(source)](const std::stop_token& /*stop*/) {
    const auto refuse_large = [](long long bytes) {
      if (bytes > largest_file) throw Cancelled{};
    };
    const Picture picture = loaded ? *loaded : spec.load({refuse_large});
    return [this, name = spec.name, shape = shape_of(picture), small = thumbnail_of(sampled(picture.frame, mode_))] {
      Entry& made = sources_.at(name);
      made.summary = {atlas_.put(made.cell, small), shape};
    };
  });
}

Thumbnails::Entry& Thumbnails::new_entry(const SourceName& name) {
  int cell = most_stages + static_cast<int>(sources_.size());
  if (sources_.size() == most_sources) {
    const auto oldest =
        std::ranges::min_element(sources_, {}, [](const auto& entry) { return entry.second.wanted_at; });
    cell = oldest->second.cell;
    sources_.erase(oldest);
  }
  return sources_[name] = {.cell = cell};
}

void Thumbnails::update_stages(const PaneImages& active, double now, bool patient) {
  const Evaluator& evaluator = active.evaluator;
  if (active.request.loading || !active.error().empty() || !(evaluator.settled() || evaluator.shows_preset())) return;
  RunInputs inputs = evaluator.result_inputs();
  StagesKey key{seen_stack_, active.request.source, {}};
  for (const NamedFrame& input : inputs.frames) std::get<2>(key).push_back(input.frame.content);
  if (key == stages_key_ || evaluator.source().desc.pixels() > most_pixels_for_stages) return;
  if (busy_ || (patient && (now - edited_at_ < seconds_after_an_edit || now < next_stages_at_))) {
    postponed_ = true;
    return;
  }
  stages_key_ = key;
  if (const RenderRequest& request = active.request.request; request.scene) {
    Scene scene(*request.scene);
    scene.draw(inputs.time.seconds);
    inputs.frames = scene.read_back(seen_stack_);
    inputs.frames.insert(inputs.frames.end(), request.frames.begin(), request.frames.end());
  }
  cancel_ = {};
  start([this, inputs, now, stack = seen_stack_, cancel = cancel_](const std::stop_token& stop) mutable {
    const std::stop_callback forward(stop, [&] { cancel.request_stop(); });
    const auto started = std::chrono::steady_clock::now();
    const auto pictures = stage_pictures(stack, inputs, mode_, cancel.get_token());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    return [this, pictures, next = now + std::max(seconds_between_refreshes, 10 * taken.count())] {
      next_stages_at_ = next;
      stages_.clear();
      for (int cell = 0; const auto& [name, picture] : pictures.thumbnails) stages_[name] = atlas_.put(cell++, picture);
      histograms_ = pictures.input_histograms;
    };
  });
}

/// One that fails is left blank: the pane that shows the same picture reports the cause.
void Thumbnails::start(std::function<Tasks::Continuation(const std::stop_token&)> work) {
  busy_ = true;
  tasks_.start([this, work = std::move(work)](const std::stop_token& stop) {
    Tasks::Continuation finish;
    try {
      finish = work(stop);
    } catch (...) {
      finish = [] {};
    }
    return [this, finish] {
      busy_ = false;
      changed_ = true;
      finish();
    };
  });
}

std::map<SourceName, SourceSummary> Thumbnails::of_sources() const {
  std::map<SourceName, SourceSummary> all;
  for (const auto& [name, entry] : sources_) all[name] = entry.summary;
  return all;
}

}  // namespace tt
