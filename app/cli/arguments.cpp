#include "app/cli/arguments.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "app/cli/flags.hpp"
#include "app/cli/kernels.hpp"
#include "app/common/scene_depth.hpp"
#include "app/common/stream_sources.hpp"
#include "app/session/document/document_json.hpp"
#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "engine/graph/expand.hpp"
#include "kernels/expression/expression.hpp"
#include "library/preset_file.hpp"
#include "media/sources/fourth_channel.hpp"
#include "media/sources/numbered_name.hpp"
#include "media/video.hpp"

namespace tt {
namespace {

using Subcommand = Arguments::Subcommand;

void apply_settings(Stack& stack, std::span<const std::string> settings) {
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw UsageError("--set takes STAGE.KEY=VALUE, such as gaussian.sigma=2, not '{}'", setting);
    try {
      const auto [place, key] = stack.find_parameter(setting.substr(0, equals));
      stack.stages[place].set_text(key, setting.substr(equals + 1));
    } catch (const UsageError& error) {
      throw UsageError("--set {}: {}", setting, error.what());
    }
  }
}

Preset preset_of(const FlagValues& values) {
  std::vector<Stage> stages(values.stages.size());
  std::ranges::transform(values.stages, stages.begin(), parse_stage);
  Preset preset = values.preset ? load_preset(*values.preset) : Preset{};
  for (const Stage& stage : stages) preset.stack.add(stage);
  apply_settings(preset.stack, values.settings);

  std::set<std::string> given;
  for (const auto& [source, position, is_reference] : values.inputs) {
    if (is_reference) continue;
    const std::string& input = source.text;
    const std::size_t equals = input.find('=');
    if (equals == std::string::npos) throw UsageError("--input takes NAME=SOURCE, not '{}'", input);
    const std::string name = input.substr(0, equals);
    check_name(name);
    if (!given.insert(name).second) throw UsageError("two inputs are named '{}'", name);
    preset.inputs[name] = SourceSpec::parse({input.substr(equals + 1), source.options}).name;
  }
  return preset;
}

/// Empty for a built-in preset.
Path preset_file_of(const FlagValues& values) {
  std::error_code unreadable;
  return values.preset && std::filesystem::exists(*values.preset, unreadable) ? Path(*values.preset) : Path();
}

CaptureConsent consent_of(const FlagValues& values) {
  CaptureConsent consent{values.allow_capture};
  for (const SourceName& source : values.sources) consent.sources.insert(source.text);
  for (const auto& [source, position, is_reference] : values.inputs)
    consent.sources.insert(source.text.substr(is_reference ? 0 : source.text.find('=') + 1));
  return consent;
}

void refuse_unasked_capture(const Arguments& arguments) {
  const std::vector<std::string> lacking = arguments.capture_consent.lacking({}, arguments.preset.needed_inputs());
  if (!lacking.empty())
    throw Error("the preset would capture {}; if you want that, pass --allow-capture", fmt::join(lacking, " and "));
}

/// Expands the stack on stand-ins, so that a wrong name is refused before anything is loaded.
void check_names(const Arguments& arguments) {
  const ImageDesc any{1, 1};
  std::vector<InputDesc> inputs{{std::string(source_name), any}};
  for (const auto& input : arguments.preset.inputs) inputs.push_back({input.first, any});
  for (const auto& input : arguments.preset.needed_inputs()) inputs.push_back({input.first, any});
  if (std::ranges::count(arguments.sources, SourceSpec::Kind::scene, &SourceSpec::kind) > 0) {
    inputs.push_back({std::string(depth_input), any});
  }
  try {
    expand(arguments.preset.stack, inputs, Outputs{}.edited_stage);
  } catch (const UsageError&) {
    throw;
  } catch (const Error&) {
    return;  // What depends on the images is a plain `Error`, and the stand-ins need not suit the stack.
  }
}

void refuse_unpaired_inputs(const Arguments& arguments) {
  FolderPairs pairs;
  for (const auto& [name, given] : arguments.preset.needed_inputs())
    pairs.refuse_unpaired(given, arguments.sources, arguments.has_folder());
}

/// With no slider to see, a misspelt name or a forgotten --input would pass for a parameter.
void report_unset_names(const FlagValues& values, const Arguments& arguments) {
  const Preset& preset = arguments.preset;
  const std::span stages = std::span(preset.stack.stages).last(values.stages.size());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    for (std::size_t index = 1; stages[i].filter->expression && index < stages[i].values.size(); ++index) {
      const ParamInfo& param = stages[i].filter->params[index];
      const std::string key = param.spec.key;
      const auto is_it = [&](const std::string& image) { return name_in_expression(image) == key; };
      const bool known = std::ranges::any_of(preset.stack.stages, is_it, &Stage::name) ||
                         std::ranges::any_of(preset.inputs, [&](const auto& input) { return is_it(input.first); }) ||
                         std::ranges::count(arguments.axes, key, &SweepAxis::key) > 0;
      if (!known && stages[i].values[index] == param.initial && values.stages[i].find(key + '=') == std::string::npos)
        report_warning(
            fmt::format("{0}: '{1}' is not an input or a stage, so it is a parameter with the value 1; give {1}=NUMBER "
                        "or --input {1}=FILE",
                        stages[i].name, key));
    }
  }
}

/// Where nothing depends on time, `apply` takes numbered pictures as files, which keep their names.
void take_sequences_apart(Arguments& arguments) {
  const bool one_picture = writable_type(arguments.output) && !NumberedName::parse(arguments.output);
  if (one_picture || is_video_name(arguments.output) || is_video_name(Path("a").concat(arguments.extension)) ||
      arguments.frames || arguments.preset.stack.temporal() || pace_setter({}, arguments.preset))
    return;
  for (const SourceSpec& source : std::exchange(arguments.sources, {})) {
    if (source.kind != SourceSpec::Kind::sequence) {
      arguments.sources.push_back(source);
      continue;
    }
    const std::optional<FourthChannel> fourth = fourth_channel_of(source);
    for (const SourceSpec& picture : source.pictures()) arguments.sources.emplace_back(picture).fourth_channel = fourth;
  }
}

std::optional<double> limit_of(const char* flag, const std::optional<std::string>& text, double least) {
  if (!text) return std::nullopt;
  const double value = parse_number(flag, *text);
  if (value < least) throw UsageError("{} cannot be negative", flag);
  return value;
}

SourceSpec one_picture(const SourceName& name) {
  if (is_folder(name)) throw UsageError("{} is a folder, where one picture is needed", name.text);
  return SourceSpec::parse(name);
}

void interpret_compare(const FlagValues& values, Arguments& arguments) {
  if (values.sources.size() != 2) throw UsageError("compare takes two pictures, videos or folders, A and B");
  arguments.max_abs = limit_of("--max-abs", values.max_abs, 0);
  arguments.min_psnr = limit_of("--min-psnr", values.min_psnr, -INFINITY);
  arguments.given.resize(1);
  arguments.sources = list_sources(values.sources[0]);
  arguments.reference = SourceSpec::parse(values.sources[1]);
}

void interpret_reference(const FlagValues& values, Arguments& arguments) {
  if (std::ranges::count(values.inputs, true, &FlagValues::Input::is_reference) > 1)
    throw UsageError("there can be only one --reference");
  const auto reference = std::ranges::find(values.inputs, true, &FlagValues::Input::is_reference);
  if (reference != values.inputs.end()) arguments.reference = SourceSpec::parse(reference->source);
}

void interpret_sweep(const FlagValues& values, Arguments& arguments) {
  std::vector<std::string> axes = values.axes;
  arguments.given.clear();
  for (const SourceName& word : values.sources) {
    // One --vary may be followed by several axes, which CLI11 takes for sources.
    std::error_code unreadable;
    if (word.text.find('=') != std::string::npos && !std::filesystem::exists(word.text, unreadable)) {
      axes.push_back(word.text);
    } else {
      arguments.given.push_back(word);
    }
  }
  std::ranges::transform(axes, std::back_inserter(arguments.axes), SweepAxis::parse);
  if (arguments.given.size() != 1) throw UsageError("sweep takes one SOURCE, which may be a folder");
  arguments.sources = list_sources(arguments.given[0]);
  interpret_reference(values, arguments);
  arguments.rows = values.rows;
  arguments.budget = limit_of("--budget", values.budget, 0);
  arguments.best = values.best;
}

void interpret_overlays(const FlagValues& values, Arguments& arguments) {
  for (const auto& [text, position, names] : values.overlays) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
      throw UsageError("--overlay takes KIND=FILE, such as mask=labels.png, not '{}'", text);
    const auto role =
        static_cast<Role>(1 + place_among("kind of overlay", text.substr(0, equals), std::span(role_names).subspan(1)));
    if (position == 0) throw UsageError("--overlay lies on the source before it, so put it after one");
    arguments.overlays.emplace_back(one_picture(values.sources[position - 1]).name,
                                    Overlay{role, one_picture(text.substr(equals + 1)).name, "", names});
  }
}

bool is_workspace(const SourceName& name) { return lowercase_extension(name.text) == workspace_extension; }

void interpret_view(const FlagValues& values, Arguments& arguments) {
  if (std::ranges::count_if(values.sources, is_workspace) > 1)
    throw UsageError("the window opens one workspace at a time");
  for (const SourceName& source : values.sources) {
    if (is_workspace(source)) arguments.workspace = source.text;
    if (!is_workspace(source)) std::ranges::move(list_sources(source), std::back_inserter(arguments.sources));
  }
  std::erase_if(arguments.given, is_workspace);
  interpret_overlays(values, arguments);
  interpret_reference(values, arguments);
  arguments.stack_given = values.preset || !values.stages.empty();
}

void interpret_sources(const FlagValues& values, Arguments& arguments) {
  if (arguments.has_window()) {
    interpret_view(values, arguments);
  } else if (arguments.command == Subcommand::compare) {
    interpret_compare(values, arguments);
  } else if (arguments.command == Subcommand::sweep) {
    interpret_sweep(values, arguments);
  } else if (arguments.command == Subcommand::explain || arguments.command == Subcommand::export_stack) {
    if (values.sources.size() != 1)
      throw UsageError("{} takes one SOURCE", arguments.command == Subcommand::explain ? "explain" : "export");
    arguments.sources = {one_picture(values.sources[0])};
  } else {
    for (const SourceName& source : values.sources)
      std::ranges::move(list_sources(source, &arguments.skipped), std::back_inserter(arguments.sources));
  }
  if (arguments.command != Subcommand::apply || !arguments.sources.empty()) return;
  // A kernel file may make its picture from nothing.
  if (!values.sources.empty() || values.stages.empty() || parse_stage(values.stages[0]).filter->file.empty())
    throw UsageError("apply needs a SOURCE");
  arguments.sources = {SourceSpec::parse("pattern:black")};
}

/// The flags that take one of a few words.
void interpret_choices(const FlagValues& values, Arguments& arguments) {
  if (values.mode != "auto") arguments.mode = static_cast<Mode>(place_among("mode", values.mode, mode_names));
  if (values.depth) arguments.depth = static_cast<Sample>(place_among("depth", *values.depth, sample_names));
  if (values.colour) {
    constexpr std::array<std::string_view, 2> names{"keep", "srgb"};
    const std::size_t choices = arguments.command == Subcommand::compare ? 1 : 2;
    arguments.colour = place_among("--color", *values.colour, std::span(names).first(choices)) == 0
                           ? ColourPolicy::keep
                           : ColourPolicy::srgb;
  }
  if (values.metadata)
    arguments.metadata = static_cast<MetadataPolicy>(
        1 + place_among("--metadata", *values.metadata, std::array<std::string_view, 2>{"all", "none"}));
  if (values.aim) arguments.aim = static_cast<Metric>(place_among("metric", *values.aim, metric_names));
}

void interpret(const FlagValues& values, Arguments& arguments) {
  interpret_choices(values, arguments);
  if (values.size) arguments.window_size = parse_size(*values.size);
  if (arguments.frames && *arguments.frames < 1)
    throw UsageError("--frames must be at least 1, not {}", *arguments.frames);
  arguments.screenshot = values.screenshot;
  if (values.format) arguments.extension = values.format->starts_with('.') ? *values.format : '.' + *values.format;
  arguments.given = values.sources;
  if (arguments.command == Subcommand::info) {
    if (values.sources.size() != 1) throw UsageError("info describes one FILE");
    arguments.sources = {SourceSpec::parse(values.sources[0])};
    return;
  }
  interpret_sources(values, arguments);
  arguments.preset = preset_of(values);
  arguments.preset_file = preset_file_of(values);
  const auto& stages = arguments.preset.stack.stages;
  std::vector allowed(stages.end() - (values.allow_kernels ? std::ssize(stages) : std::ssize(values.stages)),
                      stages.end());
  if (values.allow_kernels && !arguments.workspace.empty())
    std::ranges::copy(load_workspace(arguments.workspace).preset.stack.stages, std::back_inserter(allowed));
  for (const Stage& stage : allowed) {
    if (!stage.filter->file.empty()) arguments.allowed_kernels.insert(real_path(stage.filter->file));
  }
  arguments.capture_consent = consent_of(values);
  if (!arguments.has_window()) {
    refuse_unasked_capture(arguments);
    report_unset_names(values, arguments);
    build_kernels(arguments);
  }
  check_names(arguments);
  if (arguments.command == Subcommand::apply) take_sequences_apart(arguments);
  if (!arguments.has_window()) refuse_unpaired_inputs(arguments);

  if (arguments.has_window() && arguments.sources.empty()) {
    arguments.sources.push_back(SourceSpec::parse("sample:"));
    arguments.demo = !arguments.stack_given;
    if (arguments.demo) arguments.preset.stack = builtin_preset("golden-hour").stack;
  }
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  if (const std::optional<FlagValues> values = read_flags(argc, argv, arguments)) interpret(*values, arguments);
  return arguments;
}

std::map<std::string, SourceName> first_inputs(const Arguments& arguments) {
  return FolderPairs().partners(arguments.preset.needed_inputs(), arguments.sources.at(0));
}

InputFiles input_files(const Arguments& arguments) {
  InputFiles files(arguments.preset, arguments.allowed_kernels);
  for (const SourceSpec& source : arguments.sources) files.add_source(source, "a source");
  files.add_source(arguments.reference.name, "the reference");
  files.add_file(arguments.preset_file, "the preset");
  files.add_file(arguments.workspace, "the workspace");
  return files;
}

void flush_output() {
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output: {}", std::strerror(errno));
}

}  // namespace tt
