#include <algorithm>
#include <cstring>

#include "app/cli/commands/commands.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/scoring/metric_formats.hpp"
#include "app/cli/scoring/score_table.hpp"
#include "app/cli/scoring/sweep_table.hpp"
#include "app/common/input_files.hpp"
#include "app/common/measurement_text.hpp"
#include "core/platform/draft.hpp"
#include "engine/search.hpp"

namespace tt {
namespace {

/// Before the work, and not after it.
void check_outputs(const Arguments& arguments) {
  const Path table = arguments.output;
  if (const std::string type = lowercase_extension(table); !table.empty() && type != ".csv" && type != ".json")
    throw UsageError("-o takes a name that ends in .csv or .json, not {}", table.string());
  if (!table.empty() && real_path(table) == real_path(arguments.best)) throw UsageError("-o and --best name one file");
  if (const Path& rows = arguments.rows; !rows.empty()) {
    if (lowercase_extension(rows) != ".csv")
      throw UsageError("--rows takes a name that ends in .csv, not {}", rows.string());
    if (real_path(rows) == real_path(table) || real_path(rows) == real_path(arguments.best))
      throw UsageError("--rows names the same file as -o or --best");
  }
  const InputFiles inputs = input_files(arguments);
  for (const auto& [path, flag] : {std::pair{table, "-o"}, {arguments.best, "--best"}, {arguments.rows, "--rows"}}) {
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

/// Tries points on the whole data set.
class DataSetTrials {
 public:
  DataSetTrials(const Arguments& arguments, const Sweep& sweep)
      : sweep_(sweep), runner_(arguments), data_(arguments, runner_) {
    runner_.processor().generate_kernels(Generation::at_once);
  }

  /// The data set is read once for all the points, unless the stack is temporal and so needs its frames in a row.
  void try_points(std::span<SweepPoint> points, Progress& progress) {
    const std::size_t at_once = sweep_.stack.temporal() ? 1 : points.size();
    for (; !points.empty(); points = points.subspan(at_once)) {
      for_each_item([&](const DataItem& item) {
        for (SweepPoint& point : points.first(at_once)) {
          if (point.error.empty()) point.add_trial(item.name(), tried(point, item));
          progress.done();
        }
      });
    }
  }

  void write_rows(const SweepPoint& point, const Path& path) {
    Draft draft(path);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.path().c_str(), "w"), std::fclose);
    if (!file) throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
    ScoreTable table(file.get(), ScoreTable::Style::csv);
    for_each_item([&](const DataItem& item) {
      const SweepPoint trial = tried(point, item);
      if (!trial.comparison) throw Error("{}: {}", item.source_path, trial.error);
      table.add({item.name().empty() ? item.source_path : item.name(), *trial.comparison});
    });
    table.finish(point.scores);
    if (std::fflush(file.get()) != 0) throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
    draft.replace_target();
  }

 private:
  void for_each_item(const DataSet::Visit& visit) {
    data_.for_each([&](const DataItem& item) {
      refuse_rounded(item);
      if (!trials_) {
        trials_.emplace(sweep_, runner_.processor(), item.frames, sweep_.by_time ? "" : std::string(reference_input));
      } else if (!item.name().empty()) {
        trials_->take_inputs(item.frames);
      }
      visit(item);
    });
    if (!data_.unequal_lengths().empty()) throw Error("{}", data_.unequal_lengths()[0]);
  }

  SweepPoint tried(const SweepPoint& point, const DataItem& item) {
    SweepPoint trial = trials_ ? trials_->tried({.values = point.values, .aim = point.aim}) : point;
    const Colour reference = item.frames.back().frame.desc.colour;
    if (!sweep_.by_time && trial.comparison && needs_conversion(reference, trial.result_colour)) {
      warn_once(
          fmt::format("the reference was converted from {} to {}; --encoding data after it keeps its stored values",
                      name_of(reference), name_of(trial.result_colour)));
    }
    return trial;
  }

  const Sweep& sweep_;
  HeadlessRunner runner_;
  DataSet data_;
  std::optional<SweepRunner> trials_;
};

void try_all(const Arguments& arguments, Sweep& sweep, std::optional<Search>& search, DataSetTrials& trials) {
  const bool known_length = std::ranges::none_of(arguments.sources, &SourceSpec::is_time_varying);
  const std::size_t points = arguments.evaluations.value_or(sweep.points.size());
  Progress progress(known_length ? points * arguments.sources.size() : 0, "trials");
  trials.try_points(sweep.points, progress);
  for (std::vector<SweepPoint> round; search && !(round = search->next_round()).empty();) {
    trials.try_points(round, progress);
    sweep.points.insert(sweep.points.end(), round.begin(), round.end());
  }
}

}  // namespace

int run_sweep(const Arguments& arguments) {
  Sweep sweep(arguments.preset.stack, arguments.axes, arguments.aim,
              arguments.evaluations ? Sweep::Points::none : Sweep::Points::grid);
  sweep.by_time = arguments.reference.name.text.empty();
  if (sweep.by_time && (!sweep.varies_only_builds() || arguments.has_folder()))
    throw UsageError(
        "sweep takes one --reference FILE or FOLDER, unless it varies only kernel files' builds on one picture");
  std::optional<Search> search;
  if (arguments.evaluations) search.emplace(sweep, *arguments.evaluations, arguments.budget);
  check_outputs(arguments);
  DataSetTrials trials(arguments, sweep);
  try_all(arguments, sweep, search, trials);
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
    report_warning(fmt::format("{} of {} points could not be tried; the table says why", failed, sweep.points.size()));
  report_note(fmt::format("the best is {}, with {}", sweep.describe(*best), outcome_text(*best)));
  if (const Score& worst = best->scores.worst(); best->scores.count() > 1) {
    report_note(fmt::format("that is the mean of {}; the worst is {}, with {}", best->scores.count(), worst.name,
                            metric_text(worst.comparison, sweep.aim.value_or(default_metric(worst.comparison)))));
  }
  if (!arguments.best.empty()) {
    const Preset preset{sweep.applied(*best, sweep.stack), arguments.preset.inputs};
    write_file(arguments.best, to_json(preset, arguments.best.parent_path()));
  }
  if (!arguments.rows.empty()) trials.write_rows(*best, arguments.rows);
  return 0;
}

}  // namespace tt
