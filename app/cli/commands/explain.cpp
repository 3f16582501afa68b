// Lowers a stack as the window or a library would, and prints the launches. It needs no GPU.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <ranges>

#include "app/cli/commands/commands.hpp"
#include "app/session/sources/scene.hpp"
#include "core/error.hpp"
#include "engine/compiler/program.hpp"
#include "engine/runtime/batch_plan.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

/// An aligned address for an array that is never read, far from the others.
unsigned char* imagined_address(std::size_t number) { return std::bit_cast<unsigned char*>((number + 1) << 48); }

/// As Python allocates it: dense, with the source's axes.
ArrayLayout layout_of_result(const ArrayLayout& source, const ResultShape& shape) {
  const ArrayAxis rows{shape.desc.height};
  const ArrayAxis columns{shape.desc.width};
  const bool channels_first = source.likely_order() == Axes::chw;
  ArrayLayout result{as_number(shape.desc.format.sample), Batch::of(source, imagined_address(0)).axes,
                     channels_first ? Axes::chw : Axes::hwc};
  const auto own = channels_first ? std::array{ArrayAxis{shape.channels}, rows, columns}
                                  : std::array{rows, columns, ArrayAxis{shape.channels}};
  result.axes.insert(result.axes.end(), own.begin(), own.end());
  long long stride = size_of(result.number);
  for (ArrayAxis& axis : std::views::reverse(result.axes)) axis.stride = std::exchange(stride, stride * axis.size);
  return result;
}

struct Explained {
  Graph graph;
  long long runs = 1;  ///< More where a batch runs one picture at a time.
};

/// A picture is a texture, as in the window. An array lies in device memory in its file's layout, as in a library.
Explained graph_for(const Arguments& arguments) {
  const Stack& stack = arguments.preset.stack;
  Batches images;
  std::optional<ArrayLayout> source_array;
  const auto add = [&](const std::string& name, const SourceSpec& source) {
    if (source.kind == SourceSpec::Kind::scene) {
      const std::vector<InputDesc> descs = Scene::descs(source.size);
      images.push_back({name, {Frame{.desc = descs[0].desc}}, false});
      if (images.size() == 1) images.push_back({descs[1].name, {Frame{.desc = descs[1].desc}}, false});
      return;
    }
    const Picture picture = source.load();
    if (images.empty()) source.refuse_table(picture);
    if (images.empty()) source_array = picture.array;
    if (!source_array || !picture.array) {
      images.push_back({name, {picture.frame}, false});
      return;
    }
    Frame& frame = images.emplace_back(name, Batch::of(*picture.array, imagined_address(images.size()))).batch.first;
    frame.on_device = true;
    frame.desc.alpha = picture.frame.desc.alpha;
  };
  add(std::string(source_name), arguments.sources.at(0));
  for (const auto& [name, given] : first_inputs(arguments)) add(name, SourceSpec::parse(given));

  long long runs = 1;
  if (source_array) {
    const ArrayLayout result = layout_of_result(*source_array, result_shape(stack, images));
    images.push_back({"the result", Batch::of(result, imagined_address(images.size()))});
    images.back().batch.first.on_device = true;
    Batches direct = images;
    arrange(stack, direct, true);
    if (can_run_directly(stack, direct)) return {direct_graph(stack, direct)};
    arrange(stack, images, false);
    runs = images.back().batch.entries();
    images.pop_back();
  }
  std::vector<InputDesc> descs;
  for (const NamedBatch& image : images) descs.push_back({image.name, image.batch.first.desc});
  descs[0].layout.backing = source_array ? Backing::fastest : Backing::array;
  return {make_graph(stack, descs, {.layout = descs[0].layout}), runs};
}

Json json_of_launch(const Program& program, const Launch& launch, bool with_code) {
  const auto& [grid, block, shared_bytes] = launch.config;
  Json json{{"kernel", kernel_name(launch)},
            {"stages", program.stages_of(launch.pass)},
            {"generated", launch.is_generated()},
            {"grid", {grid.x, grid.y, grid.z}},
            {"block", {block.x, block.y, block.z}}};
  if (with_code && launch.is_generated()) json["code"] = launch.generated.source;
  return json;
}

void print_plainly(const Program& program, long long runs, bool with_code) {
  const std::size_t count = program.launches.size();
  fmt::print("{} launch{} on sm_{}{}, with {} MiB of scratch\n", count, count == 1 ? "" : "es",
             program.target.capability, runs > 1 ? fmt::format(" for each of {} pictures", runs) : "",
             mebibytes(program.scratch_bytes()));
  for (int number = 0; const Launch& launch : program.launches) {
    fmt::print("{:3}  {}\n     {}{}\n", ++number, program.pass_names[launch.of_pass], kernel_name(launch),
               launch.is_generated() ? " (generated)" : "");
    if (with_code && launch.is_generated()) fmt::print("\n{}\n", launch.generated.source);
  }
}

/// Each kernel file's parameters, which say how a plain kernel is bound and launched.
Json parameters_of_kernels(const Stack& stack) {
  Json all = Json::object();
  for (const Stage& stage : stack.stages) {
    for (std::size_t i = 0; i < stage.values.size() && !stage.filter->file.empty(); ++i)
      all[stage.name][stage.filter->params[i].spec.key] = to_text(stage.values[i]);
  }
  return all;
}

void print_parameters(const Stage& stage) {
  fmt::print("\nThe parameters of {}, which can be set after the colon of -f:\n", stage.name);
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    const ParamInfo& param = stage.filter->params[i];
    const std::string choices =
        param.spec.choices[0] != 0 ? fmt::format("  ({})", fmt::join(param.choices(), ", ")) : "";
    fmt::print("  {}={}{}\n      {}\n", param.spec.key, to_text(stage.values[i]), choices, param.spec.help);
  }
}

}  // namespace

void run_explain(const Arguments& arguments) {
  Target target = probe_cuda().usable ? make_cuda_backend()->target() : hopper_target;
  target.generates = true;
  auto [graph, runs] = graph_for(arguments);
  const Program program = lower(std::move(graph), target);
  if (!arguments.json) {
    print_plainly(program, runs, arguments.code);
    for (const Stage& stage : arguments.preset.stack.stages) {
      if (!stage.filter->file.empty()) print_parameters(stage);
    }
    return;
  }
  Json json{{"target", fmt::format("sm_{}", target.capability)},
            {"launches", Json::array()},
            {"scratch_bytes", program.scratch_bytes()},
            {"runs", runs},
            {"kernel_files", parameters_of_kernels(arguments.preset.stack)}};
  for (const Launch& launch : program.launches)
    json["launches"].push_back(json_of_launch(program, launch, arguments.code));
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace tt
