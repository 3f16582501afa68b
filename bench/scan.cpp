// Looks for cliffs: a change of size, format or radius that makes a filter over twice as slow, in copies, and a stack
// that costs much more than its neighbourhood stages.
#include <algorithm>
#include <map>
#include <ranges>

#include "bench/cases.hpp"
#include "bench/timing.hpp"
#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/mode.hpp"
#include "interop/mapping.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/random_cases.hpp"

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

struct Row {
  std::string stage;
  bool widens = false;  ///< It is the row before it, with a wider window.
};

/// The first example of some filters stands for window sizes, in steps that at most double the work.
std::vector<Row> rows_of(const std::vector<std::string>& examples) {
  std::map<std::string, std::pair<const char*, std::vector<double>>> sweeps{
      {"gaussian", {"sigma", {1, 2.3, 3, 5, 6.9, 7, 10, 12, 16, 16.1, 32, 100, 256}}},
      {"box", {"radius", {1, 2, 4, 8, 16, 32, 33, 48, 49, 100, 256}}},
      {"dilate", {"radius", {1, 2, 3, 4, 8, 16, 32, 33, 64, 128}}},
      {"median", {"radius", {1, 2, 3, 4, 6, 9, 12, 15}}},
      {"bilateral", {"radius", {2, 3, 4, 5, 7}}}};
  std::vector<Row> rows;
  for (const std::string& example : examples) {
    if (const auto sweep = sweeps.extract(split(example, ":").at(0))) {
      const auto& [key, values] = sweep.mapped();
      for (const double value : values)
        rows.push_back({fmt::format("{}:{}={}", sweep.key(), key, value), value != values.front()});
    } else {
      rows.push_back({example});
    }
  }
  return rows;
}

/// Times stacks on one kind of image.
class Timer {
 public:
  explicit Timer(const ImageDesc& desc) {
    if (generates_kernels) processor_.generate_kernels(Generation::at_once);
    const std::vector<NamedFrame> frames = test::inputs_of(test::random_frame(desc), test::example_inputs(desc));
    copy = LinearImages(std::vector(rotation, frames[0].frame)).time_copy(processor_.backend().stream());
    for (const NamedFrame& input : frames) {
      descs.push_back({input.name, input.frame.desc});
      for (auto& views : turns_) views.push_back(held_.emplace_back(processor_.backend().upload(input.frame))->view);
    }
  }

  double microseconds(const std::vector<std::string>& stages, std::optional<Sample> depth = {}) {
    Backend& backend = processor_.backend();
    const Program& program = processor_.plan(parse_stack(stages), descs, {.depth = depth});
    std::array<std::shared_ptr<Image>, rotation> results;
    std::ranges::generate(results, [&] { return backend.acquire(program.result); });
    return time_on_gpu(
        backend.stream(), [&](int turn) { processor_.run(program, turns_.at(turn), results.at(turn)->view); }, warm_up);
  }

  double copy = 0;
  std::vector<InputDesc> descs;

 private:
  Processor processor_{make_cuda_backend()};
  std::vector<std::shared_ptr<Image>> held_;
  std::array<std::vector<ImageView>, rotation> turns_;
};

/// The time of each stage on one kind of image, in copies.
std::vector<double> copies_for(const std::vector<Row>& rows, const ImageDesc& desc) {
  Timer timer(desc);
  std::vector<double> copies(rows.size());
  std::ranges::transform(rows, copies.begin(),
                         [&](const Row& row) { return timer.microseconds({row.stage}) / timer.copy; });
  return copies;
}

/// Each neighbourhood stage is timed alone on what it reads and writes in the stack: the source's type or what the one
/// before it stores, and the result's type or what it stores itself.
void scan_stacks() {
  constexpr int count = 40;
  constexpr double much_more = 1.3;
  const ImageDesc source{3840, 2160};
  std::map<std::string, Timer> timers;
  const auto timer_for = [&](const ImageDesc& desc) -> Timer& {
    return timers.try_emplace(name_of(desc), desc).first->second;
  };
  Timer& whole = timer_for(source);
  const auto is_pointwise = [](const Pass& pass) { return pass.pointwise() || pass.operation.local; };
  std::mt19937 random(1);
  fmt::print("\n{:>8}{:>8}  times memcpy, for a stack, and for its neighbourhood stages alone\n", "stack", "alone");
  for (int number = 0; number < count; ++number) {
    const std::vector<std::string> stages = test::random_stack(random);
    const Graph graph = make_graph(parse_stack(stages), whole.descs);
    double alone = 0;
    Sample stored = source.format.sample;
    for (int stage = 0; stage < std::ssize(stages); ++stage) {
      auto own = graph.passes | std::views::filter([&](const Pass& pass) { return pass.stage == stage; });
      if (std::ranges::all_of(own, is_pointwise)) continue;
      const ImageDesc read = graph.images[own.front().inputs[0]].desc.with_sample(stored);
      const bool is_last = std::ranges::all_of(
          graph.passes, [&](const Pass& pass) { return pass.stage <= stage || is_pointwise(pass); });
      stored = is_last ? graph.result.format.sample : graph.images[own.back().output].desc.format.sample;
      alone += timer_for(read).microseconds({stages[stage]}, stored);
    }
    alone = std::max(alone, whole.copy);
    const double together = whole.microseconds(stages);
    std::string names;
    for (const std::string& stage : stages) names += ' ' + (stage.size() > 30 ? split(stage, ":").at(0) : stage);
    fmt::print("{:8.1f}{:8.1f} {}{}\n", together / whole.copy, alone / whole.copy, names,
               together > much_more * alone + whole.copy ? "  MUCH MORE" : "");
  }
}

void scan_filters(const std::vector<std::string>& filters) {
  const std::vector<Row> rows = rows_of(test::examples_of(filters));
  std::array<std::vector<double>, variants.size()> table;
  fmt::print("{:32}", "times memcpy");
  for (std::size_t v = 0; v < variants.size(); ++v) {
    table.at(v) = copies_for(rows, variants.at(v).desc);
    fmt::print("{:>9}", v == 1 ? "odd size" : name_of(variants.at(v).desc.format));
  }

  std::string steps;
  for (std::size_t s = 0; s < rows.size(); ++s) {
    fmt::print("\n{:32.31}", rows[s].stage);
    for (std::size_t v = 0; v < variants.size(); ++v) {
      const double here = table.at(v)[s];
      fmt::print("{:9.1f}", here);
      const auto compare = [&](double there, const std::string& neighbour) {
        if (here > 2 * there)
          steps += fmt::format("{} on {}: {:.1f} times {}\n", rows[s].stage, name_of(variants.at(v).desc), here / there,
                               neighbour);
      };
      compare(table.at(variants.at(v).neighbour)[s], name_of(variants.at(variants.at(v).neighbour).desc));
      if (rows[s].widens) compare(table.at(v)[s - 1], rows[s - 1].stage);
    }
  }
  fmt::print("\n\nSteps over twice as slow as a neighbour:\n{}", steps.empty() ? "none\n" : steps);
}

}  // namespace

void scan(const std::vector<std::string>& filters) {
  choose_mode(Mode::cuda_copy, probe_cuda(), probe_interop);
  const bool only_stacks = filters == std::vector<std::string>{"stacks"};
  if (!only_stacks) scan_filters(filters);
  if (only_stacks || filters.empty()) scan_stacks();
}

}  // namespace tt::bench
