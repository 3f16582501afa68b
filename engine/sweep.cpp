#include "engine/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace tt {
namespace {

/// A point's time is the least of up to this many runs. The first may have allocated, or loaded a kernel.
constexpr int most_runs = 4;
constexpr float microseconds_worth_repeating = 50'000;

const ParamInfo& param_of(const Stack& stack, const SweepAxis& axis) {
  const int place = stack.find(axis.stage);
  if (place < 0) {
    std::vector<std::string> names(stack.stages.size());
    std::ranges::transform(stack.stages, names.begin(), &Stage::name);
    if (names.empty()) throw UsageError("the stack is empty; add the stage with -f");
    throw UsageError("there is no stage named '{}'; {}", axis.stage, suggest(axis.stage, names));
  }
  const Stage& stage = stack.stages[place];
  if (stage.bypassed) throw UsageError("that stage is bypassed");
  const ParamInfo& param = stage.filter->params[stage.filter->index_of(axis.key)];
  if (param.kind != ParamKind::real && param.kind != ParamKind::integer) throw UsageError("it is not a number");
  return param;
}

std::vector<double> values_of(const Stack& stack, const SweepAxis& axis) try {
  const ParamInfo& param = param_of(stack, axis);
  if (axis.steps < 1 || axis.steps > static_cast<int>(Sweep::max_points))
    throw UsageError("it takes 1 to {} steps, not {}", Sweep::max_points, axis.steps);
  // Seven digits are what a parameter holds, and keep 0.3 from becoming 0.30000000000000004.
  const double size = std::max({std::abs(axis.from), std::abs(axis.to), 1e-30});
  const double scale = param.kind == ParamKind::integer ? 1 : std::pow(10, 6 - std::floor(std::log10(size)));
  param.check(axis.from);
  param.check(axis.to);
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

}  // namespace

SweepAxis SweepAxis::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dot = text.substr(0, equals).find('.');
  const auto numbers = split(text.substr(equals + 1), ":");
  const auto steps = numbers.size() == 3 ? parse_count(numbers[2]).value_or(-1) : -1;
  if (equals == std::string_view::npos || dot == std::string_view::npos || steps < 0 || steps > 1 << 30)
    throw UsageError("'{}' is not STAGE.PARAM=FROM:TO:STEPS, such as gaussian.sigma=0.5:4:8", text);
  return {std::string(text.substr(0, dot)), std::string(text.substr(dot + 1, equals - dot - 1)),
          parse_number("FROM", numbers[0]), parse_number("TO", numbers[1]), static_cast<int>(steps)};
}

double SweepPoint::quality() const {
  if (!comparison) return NAN;
  if (const auto error = comparison->endpoint_error) return std::isfinite(*error) ? -*error : NAN;
  return comparison->psnr;
}

Sweep::Sweep(Stack stack, std::vector<SweepAxis> axes) : stack(std::move(stack)), axes(std::move(axes)), points(1) {
  for (const SweepAxis& axis : this->axes) {
    if (std::ranges::count(this->axes, axis.label(), &SweepAxis::label) > 1)
      throw UsageError("{} is varied twice", axis.label());
    const std::vector<double> values = values_of(this->stack, axis);
    if (points.size() * values.size() > max_points) throw UsageError("a sweep has at most {} points", max_points);
    for (const SweepPoint& point : std::exchange(points, {})) {
      for (const double value : values) points.emplace_back(point).values.push_back(value);
    }
  }
}

Stack Sweep::applied(const SweepPoint& point, Stack onto) const {
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const int place = onto.find(axes[i].stage);
    if (place < 0) throw Error("there is no longer a stage named '{}'", axes[i].stage);
    onto.stages[place].set(axes[i].key, point.values.at(i));
  }
  return onto;
}

SweepPoint Sweep::tried(SweepPoint point, Processor& processor, std::span<const NamedFrame> inputs,
                        const std::string& reference, const std::stop_token& stop) const {
  try {
    const Stack changed = applied(point, stack);
    LaunchTimer& timer = processor.timer();
    processor.measure(changed, inputs, {.measures = {.other = reference, .ssim = true}}, stop);
    const Measurements figures = processor.figures().poll().value_or(Measurements{});
    point.comparison = figures.comparison;
    point.error = figures.misfit;
    Timings timings = timer.poll().value_or(Timings{});
    float least = timings.stack_microseconds;
    for (int run = 1; run < most_runs && (least < microseconds_worth_repeating || (run == 1 && timings.disturbed));
         ++run) {
      processor.measure(changed, inputs, {}, stop);
      least = std::min(least, timer.poll().value_or(timings).stack_microseconds);
    }
    point.milliseconds = least / 1000.0;
  } catch (const std::exception& error) {
    point.comparison.reset();
    point.error = message_of(error);
  }
  return point;
}

const SweepPoint* Sweep::best(std::optional<double> budget_milliseconds) const {
  const auto rank = [](const SweepPoint& point) { return std::pair(point.quality(), -point.milliseconds); };
  const SweepPoint* found = nullptr;
  for (const SweepPoint& point : points) {
    if (std::isnan(point.quality()) || point.milliseconds > budget_milliseconds.value_or(INFINITY)) continue;
    if (found == nullptr || rank(point) > rank(*found)) found = &point;
  }
  return found;
}

std::string Sweep::describe(const SweepPoint& point) const {
  std::string text;
  for (std::size_t i = 0; i < axes.size(); ++i)
    text += fmt::format("{}{}={}", i > 0 ? ", " : "", axes[i].label(), to_text(point.values.at(i)));
  return text;
}

}  // namespace tt
