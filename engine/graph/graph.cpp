#include "engine/graph/graph.hpp"

#include <algorithm>
#include <ranges>

#include "core/error.hpp"
#include "engine/graph/plan_measures.hpp"

namespace tt {
namespace {

using Place = GraphImage::Place;

/// Walks back from the result, and keeps the passes whose output is needed and is not in the cache.
void drop_needless_passes(Graph& graph, const std::function<bool(ContentId)>& is_cached) {
  std::vector<Pass> kept;
  for (Pass& pass : std::views::reverse(graph.passes)) {
    GraphImage& output = graph.images[pass.output];
    if (output.place == Place::unused) continue;
    if (output.key != dynamic_content && is_cached(output.key)) {
      output.place = Place::cached;
      continue;
    }
    for (const int image : pass.reads()) {
      graph.images[image].needed = true;
      if (graph.images[image].place == Place::unused) graph.images[image].place = Place::scratch;
    }
    kept.push_back(std::move(pass));
  }
  graph.passes.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

/// A pass that only copies, and is not part of the stack.
int add_copy(PassList& list, int image, const char* purpose) {
  const int copy = list.copy(image, list.desc(image).format.sample);
  list.passes.back().purpose = purpose;
  return copy;
}

/// Adds the passes for all that is wanted beside the stack's last image, and gives the graph its images and passes.
void add_outputs(Graph& graph, Expansion& expansion, const Stack& stack, std::span<const InputDesc> inputs,
                 const Outputs& requested) {
  PassList& list = expansion.list;
  const bool changes_source = expansion.last_image != 0;
  // Rounding to the result's type is a pass of its own until fusion takes it away.
  const int result = list.copy(expansion.last_image, requested.depth.value_or(expansion.samples[expansion.last_image]));
  graph.result = list.desc(result);
  const bool reads_source_later =
      !requested.extras.empty() || !requested.difference_from.empty() || requested.measures.any() || requested.profile;
  graph.in_place =
      requested.in_place && graph.result.stored_like(list.desc(0)) && !(changes_source && reads_source_later);
  if (graph.in_place && !changes_source) list.passes.pop_back();

  std::vector<std::tuple<int, Place, int>> outputs{{result, Place::result, 0}};
  for (const auto& [name, image] : expansion.saved_states) {
    outputs.emplace_back(image, Place::to_history, graph.memory_names.size());
    graph.memory_names.push_back(name);
  }
  for (const std::string& name : requested.extras) {
    outputs.emplace_back(add_copy(list, expansion.image_of(name), "a copy to show"), Place::extra, graph.extras.size());
    graph.extras.push_back(list.images.back());
  }
  if (!requested.difference_from.empty()) {
    const int subject = requested.measures.subject.empty() ? result : expansion.image_of(requested.measures.subject);
    if (const auto difference = plan_difference(list, subject, expansion.image_of(requested.difference_from))) {
      outputs.emplace_back(*difference, Place::extra, graph.extras.size());
      graph.extras.push_back(list.desc(*difference));
    }
  }
  if (requested.profile) outputs.emplace_back(add_copy(list, 0, source_copy_name), Place::scratch, 0);
  if (requested.measures.any()) {
    graph.measures = plan_measures(expansion, stack, result, requested.measures);
    for (const Readout& readout : graph.measures->readouts) outputs.emplace_back(readout.image, Place::readout, 0);
  }

  expansion.keys.resize(list.images.size(), dynamic_content);
  for (std::size_t image = 0; image < list.images.size(); ++image) {
    const ImageDesc& desc = list.images[image];
    graph.images.push_back({desc, graph.scratch_layout(desc), Place::unused, 0, expansion.keys[image]});
  }
  for (int number = 0; const InputDesc& input : inputs) {
    const Overlap overlap = number == 0 && graph.in_place ? Overlap::same : input.overlap;
    graph.images[number] = {input.desc, input.layout, Place::input, number, input.content, overlap};
    ++number;
  }
  for (const auto& [image, place, index] : outputs) graph.images[image] = {list.desc(image), {}, place, index};
  graph.images[result].layout = graph.in_place ? inputs[0].layout : requested.layout;
  graph.passes = std::move(list.passes);
}

}  // namespace

Graph make_graph(const Stack& stack, std::span<const InputDesc> inputs, const Outputs& requested,
                 const std::function<bool(ContentId)>& is_cached) {
  Expansion expansion = expand(stack, inputs, requested.edited_stage, requested.entries);
  Graph graph{.profile = requested.profile, .entries = requested.entries, .textured = requested.layout.textured()};
  for (const Stage& stage : stack.stages) graph.stage_names.push_back(stage.name);
  add_outputs(graph, expansion, stack, inputs, requested);

  drop_needless_passes(graph, [&](ContentId key) { return !requested.profile && is_cached && is_cached(key); });
  std::vector<int> to_cache = expansion.edited_inputs;
  if (const std::string& subject = requested.measures.subject; requested.caches_subject)
    to_cache.push_back(subject.empty() ? expansion.last_image : expansion.image_of(subject));
  for (const int image : to_cache) {
    GraphImage& wanted = graph.images[image];
    if (wanted.place == Place::scratch && wanted.key != dynamic_content && !requested.profile)
      wanted.place = Place::to_cache;
  }
  return graph;
}

}  // namespace tt
