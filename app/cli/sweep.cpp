#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/figures.hpp"
#include "app/cli/progress.hpp"
#include "app/common/figure_text.hpp"
#include "app/common/input_files.hpp"
#include "core/draft.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

/// A spreadsheet would take text that starts like a formula for one.
std::string text_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(",\"\r\n") == std::string_view::npos ? cell : fmt::format("\"{}\"", cell);
}

std::string csv_of(const Sweep& sweep, const SweepPoint* best) {
  const auto cell = [](double value) { return std::isnan(value) ? "," : fmt::format("{:.7g},", value); };
  const bool flow = std::ranges::any_of(
      sweep.points, [](const SweepPoint& point) { return point.comparison && point.comparison->endpoint_error; });
  std::string csv;
  for (const SweepAxis& axis : sweep.axes) csv += text_cell(axis.label()) + ',';
  csv += fmt::format("psnr,ssim,max_abs,{}{}ms,best,error\n", flow ? "endpoint_error," : "",
                     sweep.by_time ? "right," : "");
  for (const SweepPoint& point : sweep.points) {
    const Comparison figures = point.comparison.value_or(Comparison{.max_abs = NAN});
    for (std::size_t i = 0; i < sweep.axes.size(); ++i) {
      const std::string text = sweep.axes[i].text_of(point.values[i]);
      csv += (text == to_text(point.values[i]) ? text : text_cell(text)) + ',';
    }
    for (const double value : {figures.psnr, figures.ssim, figures.max_abs}) csv += cell(value);
    if (flow) csv += cell(figures.endpoint_error.value_or(NAN));
    if (sweep.by_time) csv += point.is_right() ? "1," : "0,";
    csv += fmt::format("{}{:d},{}\n", cell(point.comparison ? point.milliseconds : NAN), &point == best,
                       text_cell(point.error));
  }
  return csv;
}

std::string json_of(const Sweep& sweep, const SweepPoint* best) {
  const auto json_of_point = [&](const SweepPoint& point) {
    Json json;
    for (std::size_t i = 0; i < sweep.axes.size(); ++i) {
      const std::string text = sweep.axes[i].text_of(point.values[i]);
      json["values"][sweep.axes[i].label()] = text == to_text(point.values[i]) ? Json(point.values[i]) : Json(text);
    }
    if (sweep.by_time) json["right"] = point.is_right();
    if (point.comparison) json.update(to_json(*point.comparison));
    json.update(point.comparison ? Json{{"ms", point.milliseconds}} : Json{{"error", point.error}});
    return json;
  };
  Json json{{"best", best != nullptr ? json_of_point(*best) : Json()}};
  for (const SweepPoint& point : sweep.points) json["points"].push_back(json_of_point(point));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Before the work, and not after it.
void check_outputs(const Arguments& arguments) {
  const Path table = arguments.output;
  if (const std::string type = lowercase_extension(table); !table.empty() && type != ".csv" && type != ".json")
    throw UsageError("-o takes a name that ends in .csv or .json, not {}", table.string());
  if (!table.empty() && real_path(table) == real_path(arguments.best)) throw UsageError("-o and --best name one file");
  const InputFiles inputs = input_files(arguments);
  for (const auto& [path, flag] : {std::pair{table, "-o"}, {arguments.best, "--best"}}) {
    if (path.empty()) continue;
    inputs.refuse_as_output(path, flag);
    const Draft can_be_written(path);
  }
}

[[noreturn]] void explain_no_best(const Sweep& sweep, std::optional<double> budget) {
  const auto time = [](const SweepPoint& point) { return std::isnan(point.quality()) ? INFINITY : point.milliseconds; };
  const SweepPoint& fastest = *std::ranges::min_element(sweep.points, {}, time);
  if (sweep.by_time && std::ranges::none_of(sweep.points, &SweepPoint::is_right))
    throw Error("no variant gives the stack's present picture; the table says why");
  if (budget && std::isfinite(time(fastest))) {
    throw Error("no point fits --budget {}; the fastest is {}, with {}", *budget, sweep.describe(fastest),
                outcome_text(fastest));
  }
  throw Error("no point could be compared with the reference: {}",
              fastest.comparison ? "NaN or infinity meets another value" : fastest.error);
}

}  // namespace

int run_sweep(const Arguments& arguments) {
  Sweep sweep(arguments.preset.stack, arguments.axes);
  sweep.by_time = arguments.reference.name.text.empty();
  if (sweep.by_time && !sweep.varies_only_builds())
    throw UsageError("sweep takes one --reference FILE, unless it varies only kernel files' builds");
  check_outputs(arguments);
  HeadlessRunner runner(arguments);
  runner.processor().generate_kernels(Generation::at_once);
  const std::vector<NamedFrame> inputs = load_with_reference(arguments, runner);
  {
    Progress progress(sweep.points.size(), "points");
    SweepRunner trials(sweep, runner.processor(), inputs, sweep.by_time ? "" : std::string(reference_input));
    for (SweepPoint& point : sweep.points) {
      point = trials.tried(point);
      progress.done();
    }
  }
  if (sweep.by_time)
    std::ranges::sort(sweep.points, {}, [](const SweepPoint& point) {
      return std::tuple(!point.is_right(), !point.comparison, point.milliseconds);
    });

  const SweepPoint* const best = sweep.best(arguments.budget);
  const bool json = arguments.json || lowercase_extension(arguments.output) == ".json";
  const std::string table = json ? json_of(sweep, best) : csv_of(sweep, best);
  if (arguments.output.empty()) {
    fmt::print("{}", table);
    flush_output();
  } else {
    write_file(arguments.output, table);
  }
  if (best == nullptr) explain_no_best(sweep, arguments.budget);
  if (const auto failed =
          std::ranges::count_if(sweep.points, [](const SweepPoint& point) { return !point.comparison; }))
    report(fmt::format("{} of {} points could not be tried; the table says why", failed, sweep.points.size()));
  report(fmt::format("the best is {}, with {}", sweep.describe(*best), outcome_text(*best)));
  if (!arguments.best.empty()) {
    const Preset preset{sweep.applied(*best, sweep.stack), arguments.preset.inputs};
    write_file(arguments.best, to_json(preset, arguments.best.parent_path()));
  }
  return 0;
}

}  // namespace tt
