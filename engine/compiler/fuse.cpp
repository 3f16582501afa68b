#include <algorithm>
#include <utility>

#include "engine/compiler/steps.hpp"

namespace tt {
namespace {

using Place = GraphImage::Place;

struct Limits {
  std::size_t steps;
  std::size_t step_inputs;
  std::size_t value_bytes = 16 << 10;  ///< Half of what a kernel's arguments may take.
};

/// A generated kernel's keep its arguments small, and its compilation short.
constexpr Limits generated_limits{32, 8};
constexpr Limits precompiled_limits{EncodedStep::max_steps, EncodedStep::max_inputs};

/// An inlined pass runs once for each pass that reads it.
constexpr std::size_t most_readers_of_inlined = 2;

class Fuser {
 public:
  Fuser(Graph& graph, const LaunchList& list)
      : graph_(graph),
        passes_(graph.passes),
        list_(list),
        limits_(list.target.generates ? generated_limits : precompiled_limits) {}

  /// A gather that reads only its own pixel becomes a step.
  void make_local_gathers_steps() {
    for (Pass& pass : passes_) {
      if (!pass.operation.local) continue;
      pass.steps = {
          {std::exchange(pass.operation, {}), {pass.inputs.begin() + 1, pass.inputs.end()}, pass.first_lanes}};
      pass.inputs.resize(1);
      pass.first_lanes = desc(pass.inputs[0]).lanes();
    }
  }

  /// A pointwise pass joins the one that makes its input, if nothing else reads or wants that image.
  void append_steps() {
    join_pairs([&](const Pass& first, Pass& second) {
      if (!second.pointwise() || (!first.takes_steps && !second.steps.empty()) || !fit_together(first, second) ||
          steps_read(second, first.output))
        return false;
      const Pass later = std::exchange(second, first);
      second.steps.insert(second.steps.end(), later.steps.begin(), later.steps.end());
      second.output = later.output;
      add_stages(second, later);
      return true;
    });
  }

  /// Steps that give the same after a filter as before it are moved there, so that it still reads integers.
  void move_steps_past_filters() {
    join_pairs([&](const Pass& first, Pass& second) {
      const auto commutes = [&](const Step& step) { return commutes_with(step, second, first.inputs[0]); };
      if (!first.pointwise() || first.steps.empty() || !std::ranges::all_of(first.steps, commutes) ||
          !fit_together(first, second) || steps_read(second, first.output))
        return false;
      second.inputs[0] = first.inputs[0];
      second.steps.insert(second.steps.begin(), first.steps.begin(), first.steps.end());
      add_stages(second, first);
      return true;
    });
  }

  /// The pointwise passes that are left are computed by their readers.
  void inline_pointwise_passes() {
    for (std::size_t i = 0; i < passes_.size();) {
      const Pass pass = passes_[i];
      const std::vector<Pass*> readers = readers_of(pass.output);
      const auto takes_it = [&](const Pass* reader) {
        const bool is_parameter = std::count(reader->inputs.begin() + 1, reader->inputs.end(), pass.output) > 0;
        return !is_parameter && (reader->inputs[0] != pass.output || cuda::gains_by_inlining(*reader)) &&
               fit_together(pass, *reader);
      };
      if (!pass.pointwise() || !is_scratch(pass.output) || desc(pass.output).format.sample != Sample::f32 ||
          readers.empty() || readers.size() > most_readers_of_inlined || !std::ranges::all_of(readers, takes_it)) {
        ++i;
        continue;
      }
      for (Pass* const reader : readers) inline_into(*reader, pass);
      graph_.images[pass.output].place = Place::unused;
      passes_.erase(passes_.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }

  void chain_stencils() {
    join_pairs([&](const Pass& first, Pass& second) {
      if (!fit_together(first, second) || !cuda::gains_by_chaining(list_, first, second)) return false;
      inline_into(second, first);
      return true;
    });
  }

  /// Affine steps in a row become one matrix. That is done only where one of them mixes the channels anyway, so that no
  /// NaN spreads further.
  static void merge_affine_steps(Pass& pass) {
    const auto is_affine = [](const Step& step) { return step.filter.affine && step.lanes >= Lanes::rgb; };
    const auto mixes = [](const Step& step) { return !step.filter.monotonic; };
    std::vector<Step>& steps = pass.steps;
    for (auto first = steps.begin(); (first = std::find_if(first, steps.end(), is_affine)) != steps.end(); ++first) {
      const auto end = std::find_if_not(first, steps.end(), is_affine);
      if (end - first < 2 || std::none_of(first, end, mixes)) continue;
      AffineMap map = AffineMap::identity();
      for (const Step& step : std::span(first, end)) {
        map = map.then(step.filter.affine.value_or(map));
        first->merged.push_back(step.filter.part);
      }
      first->filter = Operation(map);
      steps.erase(first + 1, end);
    }
    for (Pass& inlined : pass.inlined) merge_affine_steps(inlined);
  }

  /// If the result lies over an input, only a thread's own pixel of that may be read while it is written. Otherwise the
  /// result goes to scratch first.
  void protect_inputs() {
    const auto writer = std::ranges::find_if(
        passes_, [&](const Pass& pass) { return graph_.images[pass.output].place == Place::result; });
    if (writer == passes_.end()) return;
    const auto reads_any = [&](const Pass& pass, Overlap overlap) {
      return std::ranges::any_of(pass.reads(), [&](int image) { return graph_.images[image].overlap == overlap; });
    };
    const int result = writer->output;
    if (!reads_any(*writer, Overlap::partial) &&
        (writer->pointwise() || !reads_any(writer->writing(result), Overlap::same)))
      return;
    const ImageDesc like = desc(result);
    const int scratch = writer->output = static_cast<int>(graph_.images.size());
    graph_.images.push_back({.desc = like, .layout = graph_.scratch_layout(like), .place = Place::scratch});
    passes_.insert(writer + 1, {.inputs = {scratch},
                                .first_lanes = like.lanes(),
                                .output = result,
                                .cost = static_cast<double>(like.pixels())});
  }

 private:
  ImageDesc desc(int image) const { return graph_.images[image].desc; }
  bool is_scratch(int image) const { return graph_.images[image].place == Place::scratch; }

  static bool steps_read(const Pass& pass, int image) {
    return std::ranges::any_of(pass.steps,
                               [&](const Step& step) { return std::ranges::count(step.inputs, image) > 0; });
  }

  /// A blur's weights add up to 1, and bytes have a range that is known to suit the tensor cores' half precision. A
  /// median goes by order alone, which integers always have.
  bool commutes_with(const Step& step, const Pass& pass, int source) const {
    if (pass.border == Border::zero || pass.premultiply) return false;
    if (pass.as<Median>() != nullptr) return step.filter.monotonic && !is_float(desc(source).format.sample);
    return pass.as<SymmetricBlur>() != nullptr && step.filter.affine && cuda::has_rgba8_quads(list_.images[source]);
  }

  std::vector<Pass*> readers_of(int image) {
    std::vector<Pass*> readers;
    for (Pass& pass : passes_) {
      if (std::ranges::count(pass.reads(), image) > 0) readers.push_back(&pass);
    }
    return readers;
  }

  /// Offers `join` each pass and the one that makes its input for it alone. If that returns true, it has put the
  /// first's work into the second, at whose turn all that both read is there.
  void join_pairs(const auto& join) {
    std::vector<int> readers(graph_.images.size());
    for (const Pass& pass : passes_) {
      for (const int image : pass.reads()) ++readers[image];
    }
    std::vector<Pass> done;
    for (Pass& pass : passes_) {
      const auto maker = std::ranges::find(done, pass.inputs[0], &Pass::output);
      if (maker != done.end() && readers[maker->output] == 1 && is_scratch(maker->output) && join(*maker, pass)) {
        graph_.images[maker->output].place = Place::unused;
        done.erase(maker);
      }
      done.push_back(std::move(pass));
    }
    passes_ = std::move(done);
  }

  bool fit_together(const Pass& first, const Pass& second) const {
    Limits used{0, 0, 0};
    const auto count = [&](const Pass& pass) {
      used.steps += pass.steps.size();
      for (const Step& step : pass.steps) {
        used.step_inputs += step.inputs.size();
        used.value_bytes += step.filter.bytes().size();
      }
    };
    for (const Pass* const pass : {&first, &second}) {
      count(*pass);
      std::ranges::for_each(pass->inlined, count);
    }
    return used.steps <= limits_.steps && used.step_inputs <= limits_.step_inputs &&
           used.value_bytes <= limits_.value_bytes;
  }

  static void add_stages(Pass& into, const Pass& from) {
    std::vector stages = from.fused_stages;
    stages.push_back(from.stage);
    for (const int stage : stages) {
      if (stage >= 0 && stage != into.stage && std::ranges::count(into.fused_stages, stage) == 0)
        into.fused_stages.push_back(stage);
    }
  }

  static void inline_into(Pass& reader, Pass pass) {
    add_stages(reader, pass);
    reader.cost += pass.cost;
    std::vector<Pass> all = std::exchange(pass.inlined, {});
    all.push_back(std::move(pass));
    for (Pass& one : all) {
      if (reader.maker_of(one.output) == nullptr) reader.inlined.push_back(std::move(one));
    }
  }

  Graph& graph_;
  std::vector<Pass>& passes_;
  const LaunchList& list_;
  Limits limits_;
};

}  // namespace

void fuse_passes(Graph& graph, const LaunchList& list) {
  Fuser fuser(graph, list);
  if (list.target.generates) fuser.make_local_gathers_steps();
  fuser.append_steps();
  if (list.target.generates && list.target.tuned) {
    fuser.move_steps_past_filters();
    fuser.inline_pointwise_passes();
    fuser.chain_stencils();
    for (Pass& pass : graph.passes) Fuser::merge_affine_steps(pass);
  }
  fuser.protect_inputs();
}

}  // namespace tt
