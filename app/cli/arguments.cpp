#include "app/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

#include "app/preset_file.hpp"
#include "app/viewer/scene.hpp"
#include "core/error.hpp"
#include "core/format_table.hpp"
#include "engine/expand.hpp"

namespace tt {
namespace {

using Command = Arguments::Command;

constexpr const char* stack_help = R"(
A SOURCE is a PNG, JPEG or .npy file, scene:[WxH], pattern:NAME[:WxH] or sample:.
Every stage also takes name= and from=. `texeltap filters` lists the filters.)";

constexpr const char* commands_help = R"(

Other commands, each with its own --help:
  texeltap apply SOURCE... [STACK] -o OUT   Filter files, with no window
  texeltap filters [NAME]                   Describe the filters
  texeltap doctor                           Say which mode this machine gets, and why)";

/// The command line's values while they are still text.
struct Words {
  std::vector<std::string> sources;
  std::vector<std::string> stages;
  std::vector<std::string> inputs;
  std::optional<std::string> preset;
  std::optional<std::string> size;
  std::optional<std::string> depth;
  std::string screenshot;
  std::string mode = "auto";
};

Command command_named(std::string_view word) {
  if (word == "apply") return Command::apply;
  if (word == "filters") return Command::filters;
  return word == "doctor" ? Command::doctor : Command::view;
}

void add_stack_options(CLI::App& app, Words& words, Arguments& arguments) {
  const auto add_repeating = [&](const char* name, std::vector<std::string>& values, const char* type,
                                 const char* help) {
    app.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
  };
  // Sources are what is left over, as CLI11 would read a positional path in square brackets as a list.
  app.allow_extras();
  add_repeating("-f,--filter", words.stages, "NAME[:KEY=VALUE,...]", "Add a stage; repeats");
  app.add_option("--preset", words.preset, "Start from a preset: a file, a screenshot or a built-in name")
      ->type_name("FILE");
  add_repeating("--input", words.inputs, "NAME=SOURCE", "Name an image for stages to read; repeats");
  const bool window = arguments.command == Command::view;
  app.add_option("--frames", arguments.frames,
                 window ? "Draw this many frames, then leave" : "Write this many frames of the scene")
      ->type_name("N");
  app.footer(std::string(stack_help) + (window ? commands_help : ""));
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
      app.add_option("-o,--output", arguments.output, "A .png, .jpg or .npy file, a folder, or a pattern with %04d")
          ->required()
          ->type_name("OUT");
      app.add_option("--depth", words.depth, "The result's sample type: u8, u16, f16 or f32")->type_name("TYPE");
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

/// What CLI11 did not take: the sources, unless one looks like a flag.
std::vector<std::string> sources_left(const CLI::App& app) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
  std::vector<std::string> sources;
  bool flags_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (word.starts_with('-') && !flags_ended) throw UsageError("unknown flag '{}'; {}", word, suggest(word, flags));
    sources.push_back(word);
  }
  return sources;
}

template <class Choice>
Choice choice_named(const char* what, const std::string& name, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw UsageError("unknown {} '{}'; {}", what, name, suggest(name, {names.begin(), names.end()}));
  return static_cast<Choice>(found - names.begin());
}

Preset preset_of(const Words& words) {
  std::vector<Stage> stages(words.stages.size());
  std::ranges::transform(words.stages, stages.begin(), parse_stage);
  Preset preset = words.preset ? load_preset(*words.preset) : Preset{};
  for (const Stage& stage : stages) preset.stack.add(stage);

  std::set<std::string> given;
  for (const std::string& input : words.inputs) {
    const std::size_t equals = input.find('=');
    if (equals == std::string::npos) throw UsageError("--input takes NAME=SOURCE, not '{}'", input);
    const std::string name = input.substr(0, equals);
    check_name(name);
    if (!given.insert(name).second) throw UsageError("two inputs are named '{}'", name);
    preset.inputs[name] = SourceSpec::parse(input.substr(equals + 1)).text;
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

void interpret(const Words& words, Arguments& arguments) {
  if (words.mode != "auto") arguments.mode = choice_named<Mode>("mode", words.mode, mode_names);
  if (words.depth) arguments.depth = choice_named<Sample>("depth", *words.depth, sample_names);
  if (words.size) arguments.window_size = parse_size(*words.size);
  if (arguments.frames && *arguments.frames < 1)
    throw UsageError("--frames must be at least 1, not {}", *arguments.frames);
  arguments.screenshot = words.screenshot;
  for (const std::string& source : words.sources) arguments.sources.push_back(SourceSpec::parse(source));
  if (arguments.command == Command::apply && arguments.sources.empty()) throw UsageError("apply needs a SOURCE");
  arguments.preset = preset_of(words);
  check_names(arguments);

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
  words.sources = sources_left(app);
  interpret(words, arguments);
  return arguments;
}

void report(std::string_view message) { std::fputs(fmt::format("texeltap: {}\n", message).c_str(), stderr); }

}  // namespace tt
