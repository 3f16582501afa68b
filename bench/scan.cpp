// Looks for cliffs: a change of size, format or radius that makes a filter over twice as slow, in copies.
#include <algorithm>
#include <map>

#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "core/error.hpp"
#include "core/format_table.hpp"
#include "engine/mode.hpp"
#include "interop/mapping.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/frames.hpp"

namespace tt::bench {
namespace {

constexpr std::chrono::milliseconds warm_up{2};

/// Each is its neighbour with one thing changed.
struct Variant {
  ImageDesc desc;
  std::size_t neighbour;
};
constexpr std::array<Variant, 9> variants{{{{3840, 2160}, 0},
                                           {{3839, 2161}, 0},
                                           {{3840, 2160, {Sample::u8, 3}}, 0},
                                           {{3840, 2160, {Sample::u8, 2}}, 2},
                                           {{3840, 2160, {Sample::u8, 1}}, 3},
                                           {{3840, 2160, {Sample::u16, 4}}, 0},
                                           {{3840, 2160, {Sample::f16, 4}}, 5},
                                           {{3840, 2160, {Sample::f32, 4}}, 6},
                                           {{3840, 2160, {Sample::f32, 1}}, 7}}};

/// Sizes of window in steps that at most double the work. Other filters have their example alone.
std::vector<std::string> stages_of(const std::string& example) {
  static const std::map<std::string, std::pair<const char*, std::vector<double>>> sweeps{
      {"gaussian", {"sigma", {1, 2.3, 3, 5, 6.9, 7, 10, 12, 16, 16.1, 32, 100, 256}}},
      {"box", {"radius", {1, 2, 4, 8, 16, 32, 33, 48, 49, 100, 256}}},
      {"dilate", {"radius", {1, 2, 3, 4, 8, 16, 32, 33, 64, 128}}},
      {"median", {"radius", {1, 2, 3, 4, 6, 9, 12, 15}}},
      {"bilateral", {"radius", {2, 3, 4, 5, 7}}}};
  const auto sweep = sweeps.find(split(example, ":").at(0));
  if (sweep == sweeps.end()) return {example};
  std::vector<std::string> stages;
  for (const double value : sweep->second.second)
    stages.push_back(fmt::format("{}:{}={}", sweep->first, sweep->second.first, value));
  return stages;
}

/// The time of each stage on one kind of image, in copies.
std::vector<double> copies_for(const std::vector<std::string>& stages, const ImageDesc& desc) {
  Processor processor(make_cuda_backend());
  Backend& backend = processor.backend();
  const std::vector<NamedFrame> frames = test::inputs_of(test::random_frame(desc), test::example_inputs(desc));
  const double copy = LinearImages(std::vector(rotation, frames[0].frame)).time_copy(backend.stream());
  std::vector<InputDesc> descs;
  std::vector<std::shared_ptr<Image>> held;
  std::array<std::vector<ImageView>, rotation> turns;
  for (const NamedFrame& input : frames) {
    descs.push_back({input.name, input.frame.desc});
    for (auto& views : turns) views.push_back(held.emplace_back(backend.upload(input.frame))->view);
  }
  std::vector<double> copies;
  for (const std::string& stage : stages) {
    const Plan& plan = processor.plan(parse_stack({stage}), descs);
    std::array<std::shared_ptr<Image>, rotation> results;
    std::ranges::generate(results, [&] { return backend.acquire(plan.result); });
    copies.push_back(
        time_on_gpu(
            backend.stream(), [&](int turn) { processor.run(plan, turns.at(turn), results.at(turn)->view); }, warm_up) /
        copy);
  }
  return copies;
}

}  // namespace

void scan(const std::vector<std::string>& filters) {
  choose_mode(Mode::cuda_copy, probe_cuda(), probe_interop);
  std::vector<std::string> stages;
  for (const std::string& example : test::examples_of(filters))
    std::ranges::copy(stages_of(example), std::back_inserter(stages));
  std::array<std::vector<double>, variants.size()> table;
  fmt::print("{:24}", "copies");
  for (std::size_t v = 0; v < variants.size(); ++v) {
    table.at(v) = copies_for(stages, variants.at(v).desc);
    fmt::print("{:>9}", v == 1 ? "odd size" : name_of(variants.at(v).desc.format));
  }

  std::string steps;
  for (std::size_t s = 0; s < stages.size(); ++s) {
    const std::string name = parse_stage(stages[s]).filter->name;
    const bool follows = s > 0 && stages[s - 1].starts_with(name + ":");
    const std::string label = stages_of(name).size() > 1 ? stages[s] : name;
    fmt::print("\n{:24}", label);
    for (std::size_t v = 0; v < variants.size(); ++v) {
      const double here = table.at(v)[s];
      fmt::print("{:9.1f}", here);
      const auto compare = [&](double there, const std::string& neighbour) {
        if (here > 2 * there)
          steps +=
              fmt::format("{} on {}: {:.1f} times {}\n", label, name_of(variants.at(v).desc), here / there, neighbour);
      };
      compare(table.at(variants.at(v).neighbour)[s], name_of(variants.at(variants.at(v).neighbour).desc));
      if (follows) compare(table.at(v)[s - 1], stages[s - 1]);
    }
  }
  fmt::print("\n\nSteps over twice as slow as a neighbour:\n{}", steps.empty() ? "none\n" : steps);
}

}  // namespace tt::bench
