#include "engine/runtime/batch_plan.hpp"

#include <algorithm>
#include <climits>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

/// Four channels of data stand in for more.
Graph graph_of(const Stack& stack, std::span<const NamedBatch> inputs) {
  std::vector<InputDesc> descs;
  for (const auto& [name, batch, dynamic] : inputs)
    descs.push_back({name, batch.many_channels.size > 1 ? batch.first.desc.with_channels(4) : batch.first.desc});
  return make_graph(stack, descs);
}

/// Of the inputs that the stack reads, the first whose channels do not go with the source's one by one.
const NamedBatch* first_with_other_channels(const Graph& graph, std::span<const NamedBatch> inputs) {
  const long long channels = inputs[0].batch.channels();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [name, batch, dynamic] = inputs[i];
    const bool fits = batch.channels() == 1 || (dynamic && batch.as_gray(channels));
    if (graph.images[i].needed && (!fits || batch.first.desc.alpha != Alpha::none)) return &inputs[i];
  }
  return nullptr;
}

ResultShape shape_of(const Graph& graph, std::span<const NamedBatch> inputs) {
  const long long channels = inputs[0].batch.channels();
  for (std::size_t i = 1; i < inputs.size(); ++i) {
    if (graph.images[i].needed && inputs[i].batch.channels() > std::max(channels, 4LL))
      throw UsageError("{} has {} channels, and the source {}", inputs[i].name, inputs[i].batch.channels(), channels);
  }
  if (channels <= 4) return {graph.result, graph.result.format.channels};
  if (const Pass* const pass = first_to_mix_channels(graph)) {
    throw UsageError(
        "the source has {} channels, and {} takes at most 4; if these are grey pictures, say that its axes are \"nhw\"",
        channels, graph.stage_names.at(pass->stage));
  }
  if (const NamedBatch* const input = first_with_other_channels(graph, inputs))
    throw UsageError("the source has {0} channels, so {1} must have 1 or {0}", channels, input->name);
  if (graph.result.format.channels != 4)
    throw UsageError("the source has {} channels, and the result only one", channels);
  return {graph.result.with_channels(1), channels};
}

void check_fit(const ResultShape& shape, const Batch& result) {
  const Frame& frame = result.first;
  if (frame.yuv || (frame.converts() && frame.number != Number::bf16))
    throw UsageError("a result is written as u8, u16, f16, bf16 or f32, and not as YUV or another type");
  if (!shape.desc.same_size(frame.desc) || shape.channels != result.channels()) {
    const auto name = [](const ImageDesc& desc, long long channels) {
      return channels > 4 ? fmt::format("{}x{} with {} channels", desc.width, desc.height, channels) : name_of(desc);
    };
    throw UsageError("the result is {}, and the image for it {}", name(shape.desc, shape.channels),
                     name(frame.desc, result.channels()));
  }
  std::vector axes = result.axes;
  axes.insert(axes.end(), {result.many_channels,
                           {frame.desc.width, frame.planes[0].x_stride},
                           {frame.desc.height, frame.planes[0].y_stride},
                           {frame.desc.format.channels, frame.planes[1].first == frame.planes[0].first ? 0 : 1}});
  if (std::ranges::any_of(axes, [](ArrayAxis axis) { return axis.size > 1 && axis.stride == 0; }))
    throw UsageError("the image for the result has a stride of 0, so its pixels would overwrite each other");
}

bool is_planar(const Batch& batch) {
  const Frame& frame = batch.first;
  return frame.desc.format.channels > 1 &&
         std::abs(frame.planes[1].first - frame.planes[0].first) > std::abs(frame.planes[0].x_stride);
}

}  // namespace

const Pass* first_to_mix_channels(const Graph& graph) {
  const auto found = std::ranges::find_if(graph.passes, [](const Pass& pass) {
    return (pass.operation && !pass.operation.channelwise) ||
           std::ranges::any_of(pass.steps, [](const Step& step) { return !step.filter.channelwise; });
  });
  return found == graph.passes.end() ? nullptr : &*found;
}

ResultShape result_shape(const Stack& stack, const Batches& inputs) {
  return shape_of(graph_of(stack, inputs), inputs);
}

void arrange(const Stack& stack, Batches& all, bool split_planes) {
  const std::span inputs(all.data(), all.size() - 1);
  const Graph graph = graph_of(stack, inputs);
  const Batch& result = all.back().batch;
  check_fit(shape_of(graph, inputs), result);

  const long long channels = all[0].batch.channels();
  const bool splits =
      channels > 4 || (split_planes && is_planar(all[0].batch) && is_planar(result) && result.channels() == channels &&
                       result.as_gray(channels) && first_to_mix_channels(graph) == nullptr &&
                       first_with_other_channels(graph, inputs) == nullptr);
  for (std::size_t i = 1; i < inputs.size(); ++i) {  // What is never read need not fit, nor be reachable.
    if (graph.images[i].needed) continue;
    const ImageDesc desc = all[i].batch.first.desc;
    all[i] = {all[i].name, {Frame{.desc = splits ? desc.with_channels(1) : desc}}, false};
  }
  broadcast(all);
  if (!splits) return;
  for (NamedBatch& image : all) image.batch = image.batch.as_gray(channels).value_or(Batch{image.batch.first});
  broadcast(all);
}

bool can_run_directly(const Stack& stack, const Batches& images) {
  const auto is_kernel_file = [](const Stage& stage) { return !stage.bypassed && !stage.filter->file.empty(); };
  const auto is_reachable = [](const NamedBatch& image) {
    return !image.dynamic || (image.batch.first.on_device && !image.batch.first.yuv);
  };
  return !stack.temporal() && std::ranges::none_of(stack.stages, is_kernel_file) &&
         std::ranges::all_of(images, is_reachable) && images[0].batch.axes.size() <= 2;
}

Graph direct_graph(const Stack& stack, const Batches& all) {
  const Batch& result = all.back().batch;
  if (result.entries() > INT_MAX) throw UsageError("a batch has at most {} pictures", INT_MAX);
  std::vector<InputDesc> descs;
  for (const auto& [name, batch, dynamic] : std::span(all).first(all.size() - 1)) {
    descs.push_back({.name = name,
                     .desc = batch.first.desc,
                     .layout = dynamic ? batch.strided_view().first : Layout{},
                     .overlap = dynamic ? batch.overlap_with(result) : Overlap::none});
  }
  return make_graph(stack, descs,
                    {.depth = result.first.desc.format.sample,
                     .layout = result.strided_view().first,
                     .entries = static_cast<int>(result.entries())});
}

}  // namespace tt
