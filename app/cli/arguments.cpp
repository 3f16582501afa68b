#include "app/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

#include "app/cli/kernels.hpp"
#include "app/moving_sources.hpp"
#include "app/viewer/scene.hpp"
#include "core/error.hpp"
#include "core/format_table.hpp"
#include "engine/expand.hpp"
#include "library/preset_file.hpp"
#include "media/image_writer.hpp"
#include "media/numbered_name.hpp"
#include "media/video.hpp"

namespace tt {
namespace {

using Command = Arguments::Command;

constexpr const char* stack_help = R"(
A SOURCE is a picture, a video, a folder, a pattern with %04d, screen:[N|WxH+X+Y], window:ID,
camera:N, show:NAME, scene:[WxH], pattern:NAME[:WxH] or sample:.
Every stage also takes name= and from=. `texeltap filters` lists the filters.)";

constexpr const char* commands_help = R"(

Other commands, each with its own --help:
  texeltap apply SOURCE... [STACK] -o OUT   Filter files, with no window
  texeltap compare A B                      Measure the difference between two pictures
  texeltap sweep SOURCE [STACK] ...         Find the values that come nearest to a reference
  texeltap info FILE                        Describe a file
  texeltap filters [NAME]                   Describe the filters
  texeltap new-kernel FILE.cu               Write a kernel of your own to start from
  texeltap doctor                           Say which mode this machine gets, and why)";

/// The command line's values while they are still text.
struct Words {
  struct Input {
    SourceName source;     ///< With "NAME=" before it, unless it is the reference.
    std::size_t position;  ///< How many sources came before.
    bool is_reference = false;
  };
  std::vector<SourceName> sources;
  std::vector<Input> inputs;
  std::vector<std::string> stages;
  std::optional<std::string> format;
  std::optional<std::string> preset;
  std::optional<std::string> size;
  std::optional<std::string> depth;
  std::optional<std::string> max_abs;
  std::optional<std::string> min_psnr;
  std::optional<std::string> budget;
  std::vector<std::string> axes;
  std::string best;
  std::string screenshot;
  std::string mode = "auto";
  bool allow_kernels = false;
};

Command command_named(std::string_view word) {
  if (word == "apply") return Command::apply;
  if (word == "compare") return Command::compare;
  if (word == "sweep") return Command::sweep;
  if (word == "new-kernel") return Command::new_kernel;
  if (word == "info") return Command::info;
  if (word == "filters") return Command::filters;
  return word == "doctor" ? Command::doctor : Command::view;
}

/// Takes in what CLI11 has passed over so far: the sources, unless one looks like a flag. They are not a positional
/// option, as CLI11 would read a path in square brackets as a list.
void take_sources(const CLI::App& app, Words& words) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
  bool flags_ended = false;
  std::size_t count = 0;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (word.starts_with('-') && !flags_ended) throw UsageError("unknown flag '{}'; {}", word, suggest(word, flags));
    if (++count > words.sources.size()) words.sources.emplace_back(word);
  }
}

/// For a flag whose place among the sources matters.
CLI::Option* add_placed(CLI::App& app, Words& words, const std::string& name, const char* help,
                        const std::function<void(const std::string&)>& take) {
  const auto on_value = [&app, &words, take](const std::string& value) {
    take_sources(app, words);
    take(value);
  };
  return app.add_option_function<std::string>(name, on_value, help)->trigger_on_parse();
}

void add_source_options(CLI::App& app, Words& words) {
  app.allow_extras();
  for (const ReadOptionSpec& spec : read_option_specs) {
    const auto take = [&words, key = std::string(spec.key)](const std::string& value) {
      const bool after_input = !words.inputs.empty() && words.inputs.back().position == words.sources.size();
      if (!after_input && words.sources.empty())
        throw UsageError("--{} describes the source before it, so put it after one", key);
      SourceName& source = after_input ? words.inputs.back().source : words.sources.back();
      if (!source.options.emplace(key, value).second) throw UsageError("--{} is given twice for {}", key, source.text);
    };
    add_placed(app, words, fmt::format("--{}", spec.key), spec.help, take)
        ->type_name(spec.value)
        ->group("About the source or input before them");
  }
}

void add_stack_options(CLI::App& app, Words& words, Arguments& arguments) {
  app.add_option("-f,--filter", words.stages, "Add a stage: a filter, or a .cu file; repeats")
      ->allow_extra_args(false)
      ->type_name("NAME[:KEY=VALUE,...]");
  app.add_option("--preset", words.preset, "Start from a preset: a file, a screenshot or a built-in name")
      ->type_name("FILE");
  app.add_flag("--allow-kernels", words.allow_kernels, "Compile and run the .cu files that the preset names");
  add_placed(app, words, "--input", "Name an image for stages to read; repeats", [&words](const std::string& value) {
    words.inputs.push_back({value, words.sources.size()});
  })->type_name("NAME=SOURCE");
  add_source_options(app, words);
  const bool window = arguments.command == Command::view;
  app.footer(std::string(stack_help) + (window ? commands_help : ""));
  if (arguments.command == Command::sweep) return;
  app.add_option("--frames", arguments.frames,
                 window ? "Draw this many frames, then leave" : "Write at most this many frames")
      ->type_name("N");
}

void add_sweep_options(CLI::App& app, Words& words, Arguments& arguments) {
  app.add_option("--vary", words.axes, "A parameter, and STEPS values for it from FROM to TO; repeats")
      ->required()
      ->allow_extra_args(false)
      ->type_name("STAGE.PARAM=FROM:TO:STEPS");
  add_placed(app, words, "--reference", "What the result should be", [&words](const std::string& value) {
    words.inputs.push_back({value, words.sources.size(), true});
  })->type_name("FILE");
  app.add_option("-o,--output", arguments.output, "A .csv or .json file; by default, CSV is printed")
      ->type_name("TABLE");
  app.add_flag("--json", arguments.json, "Print JSON")->excludes("-o");
  app.add_option("--best", words.best, "Save the best point's preset")->type_name("PRESET");
  app.add_option("--budget", words.budget, "The best point takes at most this many milliseconds")->type_name("MS");
}

void add_options(CLI::App& app, Words& words, Arguments& arguments) {
  switch (arguments.command) {
    case Command::view:
      app.name("texeltap [SOURCE...]")->description("See, tune and time CUDA image filters, live.");
      app.set_version_flag("--version", "texeltap " TEXELTAP_VERSION);
      add_stack_options(app, words, arguments);
      app.add_option("--size", words.size, "The window's size")->type_name("WxH");
      app.add_option("--screenshot", words.screenshot, "Save the window after the last frame, then leave")
          ->type_name("FILE");
      break;
    case Command::apply:
      app.name("texeltap apply SOURCE...")->description("Filter files, with no window or display.");
      add_stack_options(app, words, arguments);
      app.add_option("-o,--output", arguments.output, "A picture, a video, a folder, or a pattern with %04d")
          ->required()
          ->type_name("OUT");
      app.add_option("--format", words.format,
                     "For a folder: png, jpg, tif, exr, webp, pfm, npy, flo, mp4, mov, mkv or webm")
          ->type_name("EXTENSION");
      app.add_option("--depth", words.depth, "The result's sample type: u8, u16, f16 or f32")->type_name("TYPE");
      break;
    case Command::compare:
      app.name("texeltap compare A B")
          ->description("Measure the difference between two pictures, with integers as 0..1.");
      app.add_flag("--json", arguments.json, "Print JSON");
      app.add_option("--max-abs", words.max_abs, "Exit with 1 if any error is larger")->type_name("X");
      app.add_option("--min-psnr", words.min_psnr, "Exit with 1 if the PSNR is lower")->type_name("DB");
      add_source_options(app, words);
      break;
    case Command::sweep:
      app.name("texeltap sweep SOURCE")->description("Try a grid of values against a reference, for quality and time.");
      add_stack_options(app, words, arguments);
      add_sweep_options(app, words, arguments);
      break;
    case Command::new_kernel:
      app.name("texeltap new-kernel")->description("Write a kernel of your own to start from. It replaces no file.");
      app.add_option("FILE", arguments.output, "A name that ends in .cu")->required();
      app.add_option("--example", arguments.example,
                     "starter, warm, convolve, trails, tiled_blur, weigh_plane or remap_blend")
          ->type_name("NAME");
      break;
    case Command::info:
      app.name("texeltap info FILE")->description("Describe a file.");
      app.add_flag("--json", arguments.json, "Print JSON");
      add_source_options(app, words);
      break;
    case Command::filters:
      app.name("texeltap filters")->description("Describe the filters.");
      app.add_option("NAME", arguments.filter, "One filter, with its parameters");
      app.add_flag("--json", arguments.json, "Print JSON");
      break;
    default:
      app.name("texeltap doctor")->description("Say which mode this machine gets, and why.");
      app.add_flag("--json", arguments.json, "Print JSON");
  }
  app.add_option("--mode", words.mode, "auto, cuda-interop, cuda-copy or cpu")->type_name("MODE");
}

Preset preset_of(const Words& words) {
  std::vector<Stage> stages(words.stages.size());
  std::ranges::transform(words.stages, stages.begin(), parse_stage);
  Preset preset = words.preset ? load_preset(*words.preset) : Preset{};
  for (const Stage& stage : stages) preset.stack.add(stage);

  std::set<std::string> given;
  for (const auto& [source, position, is_reference] : words.inputs) {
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

/// Expands the stack on stand-ins, so that a wrong name is refused before anything is loaded.
void check_names(const Arguments& arguments) {
  const ImageDesc any{1, 1};
  std::vector<InputDesc> inputs{{std::string(source_name), any}};
  for (const auto& input : arguments.preset.inputs) inputs.push_back({input.first, any});
  for (const auto& input : arguments.preset.needed_inputs()) inputs.push_back({input.first, any});
  if (std::ranges::count(arguments.sources, SourceSpec::Kind::scene, &SourceSpec::kind) > 0) {
    inputs.push_back({std::string(Scene::depth_name), any});
  }
  try {
    expand(arguments.preset.stack, inputs, Wants{}.edited_stage);
  } catch (const UsageError&) {
    throw;
  } catch (const Error&) {
    return;  // Stand-ins need not fit together.
  }
}

/// Where nothing depends on time, `apply` takes numbered pictures as files, which keep their names.
void take_sequences_apart(Arguments& arguments) {
  const bool one_picture = writable_type(arguments.output) && !NumberedName::parse(arguments.output);
  if (one_picture || is_video_name(arguments.output) || is_video_name(Path("a").concat(arguments.extension)) ||
      arguments.frames || arguments.preset.stack.temporal() || pace_setter({}, arguments.preset))
    return;
  for (const SourceSpec& source : std::exchange(arguments.sources, {})) {
    std::ranges::move(source.kind == SourceSpec::Kind::sequence ? source.pictures() : std::vector{source},
                      std::back_inserter(arguments.sources));
  }
}

std::optional<double> limit_of(const char* flag, const std::optional<std::string>& text, double least) {
  if (!text) return std::nullopt;
  const double value = parse_number(flag, *text);
  if (value < least) throw UsageError("{} cannot be negative", flag);
  return value;
}

SourceSpec one_picture(const SourceName& name) {
  if (std::error_code unreadable; std::filesystem::is_directory(name.text, unreadable))
    throw UsageError("{} is a folder, where one picture is needed", name.text);
  return SourceSpec::parse(name);
}

void interpret_compare(const Words& words, Arguments& arguments) {
  if (words.sources.size() != 2) throw UsageError("compare takes two pictures, A and B");
  arguments.max_abs = limit_of("--max-abs", words.max_abs, 0);
  arguments.min_psnr = limit_of("--min-psnr", words.min_psnr, -INFINITY);
  arguments.sources = {one_picture(words.sources[0])};
  arguments.reference = one_picture(words.sources[1]);
}

void interpret_sweep(const Words& words, Arguments& arguments) {
  std::vector<std::string> axes = words.axes;
  for (const SourceName& word : words.sources) {
    // One --vary may be followed by several axes, which CLI11 takes for sources.
    std::error_code unreadable;
    if (word.text.find('=') != std::string::npos && !std::filesystem::exists(word.text, unreadable)) {
      axes.push_back(word.text);
    } else {
      arguments.sources.push_back(one_picture(word));
    }
  }
  std::ranges::transform(axes, std::back_inserter(arguments.axes), SweepAxis::parse);
  if (arguments.sources.size() != 1) throw UsageError("sweep takes one SOURCE");
  if (std::ranges::count(words.inputs, true, &Words::Input::is_reference) != 1)
    throw UsageError("sweep takes one --reference FILE");
  arguments.reference = one_picture(std::ranges::find(words.inputs, true, &Words::Input::is_reference)->source);
  arguments.budget = limit_of("--budget", words.budget, 0);
  arguments.best = words.best;
}

void interpret(const Words& words, Arguments& arguments) {
  if (words.mode != "auto") arguments.mode = static_cast<Mode>(place_among("mode", words.mode, mode_names));
  if (words.depth) arguments.depth = static_cast<Sample>(place_among("depth", *words.depth, sample_names));
  if (words.size) arguments.window_size = parse_size(*words.size);
  if (arguments.frames && *arguments.frames < 1)
    throw UsageError("--frames must be at least 1, not {}", *arguments.frames);
  arguments.screenshot = words.screenshot;
  if (words.format) arguments.extension = words.format->starts_with('.') ? *words.format : '.' + *words.format;
  arguments.given = words.sources;
  if (arguments.command == Command::info) {
    if (words.sources.size() != 1) throw UsageError("info describes one FILE");
    arguments.sources = {SourceSpec::parse(words.sources[0])};
    return;
  }
  if (arguments.command == Command::compare) {
    interpret_compare(words, arguments);
  } else if (arguments.command == Command::sweep) {
    interpret_sweep(words, arguments);
  } else {
    for (const SourceName& source : words.sources)
      std::ranges::move(list_sources(source), std::back_inserter(arguments.sources));
  }
  if (arguments.command == Command::apply && arguments.sources.empty()) throw UsageError("apply needs a SOURCE");
  arguments.preset = preset_of(words);
  const auto& stages = arguments.preset.stack.stages;
  for (const Stage& stage : std::span(stages).last(words.allow_kernels ? stages.size() : words.stages.size())) {
    if (!stage.filter->file.empty()) arguments.allowed_kernels.insert(real_path(stage.filter->file));
  }
  if (arguments.command != Command::view) build_kernels(arguments);
  check_names(arguments);
  if (arguments.command == Command::apply) take_sequences_apart(arguments);

  if (arguments.command == Command::view && arguments.sources.empty()) {
    arguments.sources.push_back(SourceSpec::parse("sample:"));
    if (!words.preset && words.stages.empty()) arguments.preset.stack = builtin_preset("golden-hour").stack;
  }
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  Arguments arguments{.command = command_named(argc > 1 ? argv[1] : "")};
  const int skipped = arguments.command == Command::view ? 0 : 1;
  CLI::App app;
  Words words;
  add_options(app, words, arguments);
  try {
    app.parse(argc - skipped, argv + skipped);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}; see --help", error.what());
  }
  take_sources(app, words);
  interpret(words, arguments);
  return arguments;
}

void report(std::string_view message) { std::fputs(fmt::format("texeltap: {}\n", message).c_str(), stderr); }

}  // namespace tt
