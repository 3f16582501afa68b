#include "engine/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/user/program.hpp"

namespace tt {
namespace {

/// A point's time is the least of up to this many runs. The first may have allocated, or loaded a kernel.
constexpr int most_runs = 4;
constexpr float microseconds_worth_repeating = 50'000;

bool is_number(const ParamInfo& param) { return param.kind == ParamKind::real || param.kind == ParamKind::integer; }

std::optional<double> as_number(const std::string& text) try {
  return parse_number("", text);
} catch (const UsageError&) {
  return std::nullopt;
}

bool lists_numbers(const SweepAxis& axis) {
  return std::ranges::all_of(axis.listed, [](const std::string& text) { return as_number(text).has_value(); });
}

std::vector<double> listed_values(const ParamInfo& param, const SweepAxis& axis) {
  if (param.gives_image() || is_guard_switch(param)) throw UsageError("it is not a setting that can be tuned");
  std::vector<double> values;
  for (const std::string& text : axis.listed) {
    param.parse(text);
    values.push_back(lists_numbers(axis) ? as_number(text).value_or(0) : static_cast<double>(values.size()));
  }
  return values;
}

}  // namespace

SweepAxis SweepAxis::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dot = text.substr(0, equals).find('.');
  const auto numbers = split(text.substr(equals + 1), ":");
  if (equals != std::string_view::npos && dot != std::string_view::npos &&
      text.find(',', equals) != std::string_view::npos)
    return {.stage = std::string(text.substr(0, dot)),
            .key = std::string(text.substr(dot + 1, equals - dot - 1)),
            .listed = split(text.substr(equals + 1), ",")};
  const auto steps = numbers.size() == 3 ? parse_count(numbers[2]).value_or(-1) : -1;
  if (equals == std::string_view::npos || dot == std::string_view::npos || (steps < 0 && numbers.size() != 2) ||
      steps > 1 << 30)
    throw UsageError(
        "'{}' is not STAGE.PARAM=FROM:TO:STEPS, such as gaussian.sigma=0.5:4:8, or a list such as mine.block-x=8,16,32",
        text);
  return {std::string(text.substr(0, dot)), std::string(text.substr(dot + 1, equals - dot - 1)),
          parse_number("FROM", numbers[0]), parse_number("TO", numbers[1]),
          numbers.size() == 2 ? any_steps : static_cast<int>(steps)};
}

std::string SweepAxis::text_of(double value) const {
  return lists_numbers(*this) ? to_text(value) : listed.at(static_cast<std::size_t>(value));
}

double SweepPoint::quality() const {
  return comparison ? merit(*comparison, aim.value_or(default_metric(*comparison))) : NAN;
}

void SweepPoint::add_trial(const std::string& picture, const SweepPoint& trial) {
  if (!error.empty()) return;
  if (!trial.comparison) {
    error = picture.empty() ? trial.error : fmt::format("{}: {}", picture, trial.error);
    comparison.reset();
    return;
  }
  scores.add({picture, *trial.comparison}, aim);
  comparison = scores.mean();
  milliseconds += (trial.milliseconds - milliseconds) / static_cast<double>(scores.count());
}

Sweep::Sweep(Stack stack, std::vector<SweepAxis> axes, std::optional<Metric> aim, Points wanted)
    : stack(std::move(stack)), axes(std::move(axes)), aim(aim), points(wanted == Points::grid ? 1 : 0, {.aim = aim}) {
  for (const SweepAxis& axis : this->axes) {
    if (std::ranges::count(this->axes, axis.label(), &SweepAxis::label) > 1)
      throw UsageError("{} is varied twice", axis.label());
    const std::vector<double> values = values_of(axis);
    if (values.empty() && wanted == Points::grid)
      throw UsageError("{} needs FROM:TO:STEPS, unless --evaluations N asks for a search", axis.label());
    if (points.size() * values.size() > max_points) throw UsageError("a sweep has at most {} points", max_points);
    for (const SweepPoint& point : std::exchange(points, {})) {
      for (const double value : values) points.emplace_back(point).values.push_back(value);
    }
  }
}

const ParamInfo& Sweep::param_of(const SweepAxis& axis) const {
  const int place = stack.find(axis.stage);
  if (place < 0) {
    std::vector<std::string> names(stack.stages.size());
    std::ranges::transform(stack.stages, names.begin(), &Stage::name);
    if (names.empty()) throw UsageError("the stack is empty; add the stage with -f");
    throw UsageError("there is no stage named '{}'; {}", axis.stage, suggest(axis.stage, names));
  }
  const Stage& stage = stack.stages[place];
  if (stage.bypassed) throw UsageError("that stage is bypassed");
  return stage.filter->params[stage.filter->index_of(axis.key)];
}

std::vector<double> Sweep::values_of(const SweepAxis& axis) const try {
  const ParamInfo& param = param_of(axis);
  if (!axis.listed.empty()) return listed_values(param, axis);
  if (!is_number(param)) throw UsageError("it is not a number; list its values, as in {}=A,B,C", axis.label());
  param.check(axis.from);
  param.check(axis.to);
  if (axis.steps == SweepAxis::any_steps) return {};
  if (axis.steps < 1 || axis.steps > static_cast<int>(Sweep::max_points))
    throw UsageError("it takes 1 to {} steps, not {}", Sweep::max_points, axis.steps);
  // Seven digits are what a parameter holds, and keep 0.3 from becoming 0.30000000000000004.
  const double size = std::max({std::abs(axis.from), std::abs(axis.to), 1e-30});
  const double scale = param.kind == ParamKind::integer ? 1 : std::pow(10, 6 - std::floor(std::log10(size)));
  std::vector<double> values;
  for (int step = 0; step < axis.steps; ++step) {
    const double value =
        std::round(std::lerp(axis.from, axis.to, step / std::max(axis.steps - 1.0, 1.0)) * scale) / scale;
    values.push_back(std::clamp(value, std::min(axis.from, axis.to), std::max(axis.from, axis.to)) + 0.0);
  }
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
} catch (const UsageError& error) {
  throw UsageError("cannot vary {}: {}", axis.label(), error.what());
}

Stack Sweep::applied(const SweepPoint& point, Stack onto) const {
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const int place = onto.find(axes[i].stage);
    if (place < 0) throw Error("there is no longer a stage named '{}'", axes[i].stage);
    onto.stages[place].set_text(axes[i].key, axes[i].text_of(point.values.at(i)));
  }
  return onto;
}

bool Sweep::varies_only_builds() const {
  return std::ranges::all_of(axes, [&](const SweepAxis& axis) { return param_of(axis).of_build; });
}

SweepRunner::SweepRunner(const Sweep& sweep, Processor& processor, std::vector<NamedFrame> inputs,
                         std::string reference, std::stop_token stop)
    : sweep_(sweep),
      processor_(processor),
      inputs_(std::move(inputs)),
      reference_(std::move(reference)),
      stop_(std::move(stop)) {
  if (reference_.empty()) {
    reference_ = "as it is:";
    inputs_.push_back({reference_, processor.process(sweep.stack, inputs_, {}, stop_)});
    refuse_findings(sweep.stack);
  }
  if (std::ranges::none_of(sweep.stack.stages, [](const Stage& stage) { return stage.filter->program != nullptr; }))
    return;
  std::vector<Stack> stacks;
  for (const SweepPoint& point : sweep.points) {
    stacks.push_back(sweep.applied(point, sweep.stack));
    if (sweep.varies_only_builds()) stacks.push_back(KernelVariants::unguarded(stacks.back()));
  }
  variants_.prepare(stacks, stop_);
}

void SweepRunner::take_inputs(std::vector<NamedFrame> inputs) {
  inputs_ = std::move(inputs);
  repeats_runs_ = false;
}

SweepPoint SweepRunner::tried(SweepPoint point) {
  try {
    const Stack wanted = sweep_.applied(point, sweep_.stack);
    const Stack changed = variants_.built(wanted);
    LaunchTimer& timer = processor_.timer();
    processor_.measure(changed, inputs_, {.measures = measures_for(reference_, sweep_.aim)}, stop_);
    const Measurements measurements = processor_.measurements().poll().value_or(Measurements{});
    const Timings timings = timer.poll().value_or(Timings{});
    refuse_findings(changed);
    point.comparison = measurements.comparison;
    point.result_colour = measurements.subject.colour;
    point.error = measurements.comparison_error;
    if (point.comparison && sweep_.aim == Metric::endpoint_error && !point.comparison->endpoint_error)
      throw Error("there is no endpoint error, as the result and the reference are not both flow");
    if (sweep_.varies_only_builds() && (point.is_right() || !sweep_.by_time)) {
      time(variants_.built(KernelVariants::unguarded(wanted)), {.stack_microseconds = INFINITY, .disturbed = true},
           point);
    } else {
      time(changed, timings, point);
    }
  } catch (const std::exception& error) {
    point.comparison.reset();
    point.error = message_of(error);
  }
  return point;
}

void SweepRunner::time(const Stack& stack, const Timings& first, SweepPoint& point) {
  float least = first.stack_microseconds;
  for (int run = 1;
       run < most_runs && ((repeats_runs_ && least < microseconds_worth_repeating) || (run == 1 && first.disturbed));
       ++run) {
    processor_.measure(stack, inputs_, {}, stop_);
    least = std::min(least, processor_.timer().poll().value_or(first).stack_microseconds);
    for (int place = 0; const Stage& stage : stack.stages) {
      const auto report =
          stage.filter->program && !stage.bypassed ? stage.filter->program->report(place) : std::nullopt;
      ++place;
      if (!report || report->guarded) continue;
      float& own = point.unguarded_microseconds.try_emplace(stage.name, report->microseconds).first->second;
      own = std::min(own, report->microseconds);
    }
  }
  // The copies to and from a kernel's own layout can take many times as long as it does, and would hide its gains.
  if (sweep_.by_time && !point.unguarded_microseconds.empty()) {
    least = 0;
    for (const auto& [stage, microseconds] : point.unguarded_microseconds) least += microseconds;
  }
  point.milliseconds = least / 1000.0;
}

const SweepPoint* Sweep::best(std::optional<double> budget_milliseconds,
                              const std::set<std::vector<double>>& excluded) const {
  const auto rank = [&](const SweepPoint& point) {
    return std::pair(by_time ? 0 : point.quality(), -point.milliseconds);
  };
  const SweepPoint* found = nullptr;
  for (const SweepPoint& point : points) {
    if (std::isnan(point.quality()) || point.milliseconds > budget_milliseconds.value_or(INFINITY)) continue;
    if ((by_time && !point.is_right()) || excluded.contains(point.values)) continue;
    if (found == nullptr || rank(point) > rank(*found)) found = &point;
  }
  return found;
}

std::string Sweep::describe(const SweepPoint& point) const {
  std::string text;
  for (std::size_t i = 0; i < axes.size(); ++i)
    text += fmt::format("{}{}={}", i > 0 ? ", " : "", axes[i].label(), axes[i].text_of(point.values.at(i)));
  return text;
}

}  // namespace tt
