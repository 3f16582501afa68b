#include "app/cli/flags.hpp"

#include <CLI/CLI.hpp>

#include "core/error.hpp"

namespace tt {
namespace {

using Subcommand = Arguments::Subcommand;

constexpr const char* stack_help = R"(
A SOURCE is a picture, a video, a folder, a pattern with %04d, screen:[N|WxH+X+Y], window:ID,
camera:N, show:NAME, scene:[WxH], pattern:NAME[:WxH] or sample:. The window also opens a saved workspace, FILE.texeltap.
Every stage also takes name= and from=. `texeltap filters` lists the filters.)";

constexpr const char* commands_help = R"(

Other commands, each with its own --help:
  texeltap serve [SOURCE...] [STACK]        Show the same window in a browser, with no display
  texeltap apply SOURCE... [STACK] -o OUT   Filter files, with no window
  texeltap compare A B                      Measure the difference between two pictures, videos or folders
  texeltap sweep SOURCE [STACK] ...         Find the values that come nearest to a reference
  texeltap explain SOURCE [STACK]           List the kernels that a GPU would launch
  texeltap export SOURCE [STACK] -o FILE.cu Write a stack as CUDA that needs nothing of texeltap
  texeltap info FILE                        Describe a file
  texeltap filters [NAME]                   Describe the filters
  texeltap new-kernel FILE.cu               Write a kernel of your own to start from
  texeltap doctor                           Say which mode this machine gets, and why)";

Subcommand command_named(std::string_view word) {
  if (word == "serve") return Subcommand::serve;
  if (word == "apply") return Subcommand::apply;
  if (word == "compare") return Subcommand::compare;
  if (word == "sweep") return Subcommand::sweep;
  if (word == "new-kernel") return Subcommand::new_kernel;
  if (word == "explain") return Subcommand::explain;
  if (word == "export") return Subcommand::export_stack;
  if (word == "info") return Subcommand::info;
  if (word == "filters") return Subcommand::filters;
  return word == "doctor" ? Subcommand::doctor : Subcommand::view;
}

/// Takes in what CLI11 has passed over so far: the sources, unless one looks like a flag. They are not a positional
/// option, as CLI11 would read a path in square brackets as a list.
void take_sources(const CLI::App& app, FlagValues& values) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
  bool flags_ended = false;
  std::size_t count = 0;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (word.starts_with('-') && !flags_ended) throw UsageError("unknown flag '{}'; {}", word, suggest(word, flags));
    if (++count > values.sources.size()) values.sources.emplace_back(word);
  }
}

/// For a flag whose place among the sources matters.
CLI::Option* add_placed(CLI::App& app, FlagValues& values, const std::string& name, const char* help,
                        const std::function<void(const std::string&)>& take) {
  const auto on_value = [&app, &values, take](const CLI::results_t& given) {
    take_sources(app, values);
    take(given.at(0));
    return true;
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of the std::function's own memory.
  return app.add_option(name, CLI::callback_t(on_value), help)->trigger_on_parse();
}

void add_source_options(CLI::App& app, FlagValues& values) {
  app.allow_extras();
  for (const ReadOptionSpec& spec : read_option_specs) {
    const auto take = [&values, key = std::string(spec.key)](const std::string& value) {
      const bool after_input = !values.inputs.empty() && values.inputs.back().position == values.sources.size();
      if (!after_input && values.sources.empty())
        throw UsageError("--{} describes the source before it, so put it after one", key);
      SourceName& source = after_input ? values.inputs.back().source : values.sources.back();
      if (!source.options.emplace(key, value).second) throw UsageError("--{} is given twice for {}", key, source.text);
    };
    add_placed(app, values, fmt::format("--{}", spec.key), spec.help, take)
        ->type_name(spec.value)
        ->group("About the source or input before them");
  }
}

void add_stack_options(CLI::App& app, FlagValues& values, Arguments& arguments) {
  app.add_option("-f,--filter", values.stages, "Add a stage: a filter, or a .cu file; repeats")
      ->allow_extra_args(false)
      ->type_name("NAME[:KEY=VALUE,...]");
  app.add_option("--preset", values.preset, "Start from a preset: a file, a screenshot or a built-in name")
      ->type_name("FILE");
  app.add_option("--set", values.settings, "Change one value of the preset or the stack; repeats")
      ->allow_extra_args(false)
      ->type_name("STAGE.KEY=VALUE");
  app.add_flag("--allow-kernels", values.allow_kernels, "Compile and run the .cu files that the preset names");
  app.add_flag("--allow-capture", values.allow_capture,
               "Capture the screens, windows and cameras that the preset names");
  add_placed(app, values, "--input", "Name an image for stages to read, or a folder with one for each source; repeats",
             [&values](const std::string& value) { values.inputs.push_back({value, values.sources.size()}); })
      ->type_name("NAME=SOURCE");
  add_source_options(app, values);
  const bool window = arguments.command == Subcommand::view;
  app.footer(std::string(stack_help) + (window ? commands_help : ""));
}

void add_frames_option(CLI::App& app, Arguments& arguments, const char* help) {
  app.add_option("--frames", arguments.frames, help)->type_name("N");
}

void add_reference_option(CLI::App& app, FlagValues& values, const char* help) {
  add_placed(app, values, "--reference", help, [&values](const std::string& value) {
    values.inputs.push_back({value, values.sources.size(), true});
  })->type_name("FILE|FOLDER");
}

void add_score_options(CLI::App& app, FlagValues& values, Arguments& arguments, const char* aim_help) {
  app.add_option("--aim", values.aim, fmt::format("{}: psnr, ssim, flip, max_abs or endpoint_error", aim_help))
      ->type_name("METRIC");
  add_frames_option(app, arguments, "Use at most this many frames of each video");
}

void add_workspace_options(CLI::App& app, FlagValues& values, Arguments& arguments) {
  add_reference_option(app, values, "What to compare the result with; a folder has a file for each source");
  app.add_flag("--grid", arguments.grid, "Give each source a pane or, with one source, each stage");
  add_placed(app, values, "--overlay",
             "Over the source before it: mask, heatmap, flow, boxes, points or lines; repeats",
             [&values](const std::string& value) { values.overlays.push_back({value, values.sources.size()}); })
      ->type_name("KIND=FILE");
  add_placed(app, values, "--classes", "The names of the last mask's classes, from 0",
             [&values](const std::string& value) {
               if (values.overlays.empty() || !values.overlays.back().text.starts_with("mask="))
                 throw UsageError("--classes names those of the --overlay mask=FILE before it");
               values.overlays.back().names = CLI::detail::split(value, ',');
             })
      ->type_name("NAME,...");
}

void add_server_options(CLI::App& app, web::Endpoint& endpoint) {
  app.add_option("--port", endpoint.port,
                 fmt::format("0 takes a free one; the default is {}, if that is free", web::Endpoint::usual_port))
      ->type_name("N");
  app.add_option("--listen", endpoint.address, "In place of loopback, as in a container; traffic is not encrypted")
      ->type_name("ADDRESS");
  app.add_option("--allow-host", endpoint.allowed_hosts, "The name under which a proxy serves the viewer; repeats")
      ->allow_extra_args(false)
      ->type_name("NAME");
}

void add_sweep_options(CLI::App& app, FlagValues& values, Arguments& arguments) {
  app.add_option("--vary", values.axes,
                 "A parameter, and STEPS values for it from FROM to TO, or a list such as 8,16,32; repeats")
      ->required()
      ->allow_extra_args(false)
      ->type_name("STAGE.PARAM=FROM:TO:STEPS");
  add_reference_option(app, values, "What the result should be; for a kernel's build, by default what it is now");
  add_score_options(app, values, arguments, "The metric to optimise");
  app.add_option("--evaluations", arguments.evaluations,
                 "Search for the best within this many points, in place of a grid; :STEPS may then be left out")
      ->type_name("N");
  app.add_option("--rows", values.rows, "Save the best point's scores for each file or frame")->type_name("FILE.csv");
  app.add_option("-o,--output", arguments.output, "A .csv or .json file; by default, CSV is printed")
      ->type_name("TABLE");
  app.add_flag("--json", arguments.json, "Print JSON")->excludes("-o");
  app.add_option("--best", values.best, "Save the best point's preset")->type_name("PRESET");
  app.add_option("--budget", values.budget, "The best point takes at most this many milliseconds")->type_name("MS");
}

void add_options(CLI::App& app, FlagValues& values, Arguments& arguments) {
  switch (arguments.command) {
    case Subcommand::view:
      app.name("texeltap [SOURCE...]")->description("See, tune and time CUDA image filters, live.");
      app.set_version_flag("--version", "texeltap " TEXELTAP_VERSION);
      add_stack_options(app, values, arguments);
      add_workspace_options(app, values, arguments);
      add_frames_option(app, arguments, "Draw this many frames, then leave");
      app.add_option("--size", values.size, "The window's size")->type_name("WxH");
      app.add_option("--screenshot", values.screenshot, "Save the window after the last frame, then leave")
          ->type_name("FILE");
      break;
    case Subcommand::serve:
      app.name("texeltap serve [SOURCE...]")
          ->description("Show the window in a browser. It prints the URL, which holds a secret token.");
      add_stack_options(app, values, arguments);
      add_workspace_options(app, values, arguments);
      add_server_options(app, arguments.endpoint);
      break;
    case Subcommand::apply:
      app.name("texeltap apply SOURCE...")->description("Filter files, with no window or display.");
      add_stack_options(app, values, arguments);
      add_frames_option(app, arguments, "Write at most this many frames; a simulation runs for so many");
      app.add_option("-o,--output", arguments.output, "A picture, a video, a folder, or a pattern with %04d")
          ->required()
          ->type_name("OUT");
      app.add_option("--format", values.format,
                     "For a folder: png, jpg, tif, exr, webp, avif, jxl, pfm, npy, flo, mp4, mov, mkv or webm")
          ->type_name("EXTENSION");
      app.add_option("--depth", values.depth, "The result's sample type: u8, u16, f16 or f32")->type_name("TYPE");
      app.add_option("--color", values.colour,
                     "keep the result's encoding where the format can say it, or convert to srgb")
          ->type_name("keep|srgb");
      app.add_option("--metadata", values.metadata, "Keep all tags, also position and serial numbers, or none")
          ->type_name("all|none");
      app.add_flag("--overwrite", arguments.overwrite, "Replace files that exist in the folder or match the pattern");
      app.add_flag("--skip-existing", arguments.skip_existing, "Keep files that exist, as when resuming a batch")
          ->excludes("--overwrite");
      break;
    case Subcommand::compare:
      app.name("texeltap compare A B")
          ->description(
              "Measure the difference between two pictures, videos or folders, with integers as 0..1. A stack is "
              "applied to A first.");
      add_stack_options(app, values, arguments);
      add_score_options(app, values, arguments, "The metric that decides which file or frame is the worst");
      app.add_flag("--json", arguments.json, "Print JSON");
      app.add_option("--color", values.colour,
                     "keep compares stored values, where B would be converted to A's encoding")
          ->type_name("keep");
      app.add_option("--max-abs", values.max_abs, "Exit with 1 if any error is larger")->type_name("X");
      app.add_option("--min-psnr", values.min_psnr, "Exit with 1 if the PSNR is lower")->type_name("DB");
      break;
    case Subcommand::sweep:
      app.name("texeltap sweep SOURCE")
          ->description("Try values against a reference, for quality and time, on a picture, a video or a folder.");
      add_stack_options(app, values, arguments);
      add_sweep_options(app, values, arguments);
      break;
    case Subcommand::explain:
      app.name("texeltap explain SOURCE")->description("List the kernels that a GPU would launch. It needs no GPU.");
      add_stack_options(app, values, arguments);
      app.add_flag("--json", arguments.json, "Print JSON");
      app.add_flag("--code", arguments.code, "Also print the source of generated kernels");
      return;
    case Subcommand::export_stack:
      app.name("texeltap export SOURCE")
          ->description("Write a stack as one CUDA file, for the source's layout and any size. It needs no GPU.");
      add_stack_options(app, values, arguments);
      app.add_option("-o,--output", arguments.output, "A name that ends in .cu")->required()->type_name("FILE");
      return;
    case Subcommand::new_kernel:
      app.name("texeltap new-kernel")->description("Write a kernel of your own to start from. It replaces no file.");
      app.add_option("FILE", arguments.output, "A name that ends in .cu")->required();
      app.add_option("--example", arguments.example,
                     "starter, plain, warm, convolve, trails, tiled_blur, weigh_plane, remap_blend, separable_blur, "
                     "equaliser, jump_flood or reaction_diffusion")
          ->type_name("NAME");
      break;
    case Subcommand::info:
      app.name("texeltap info FILE")->description("Describe a file.");
      app.add_flag("--json", arguments.json, "Print JSON");
      add_source_options(app, values);
      break;
    case Subcommand::filters:
      app.name("texeltap filters")->description("Describe the filters.");
      app.add_option("NAME", arguments.filter, "One filter, with its parameters, or a group such as blur");
      app.add_flag("--json", arguments.json, "Print JSON");
      break;
    default:
      app.name("texeltap doctor")->description("Say which mode this machine gets, and why.");
      app.add_flag("--json", arguments.json, "Print JSON");
      app.add_flag("--self-test", arguments.self_test, "Check 10^9 texture fetches from a mapped pixel buffer");
  }
  app.add_option("--mode", values.mode, "auto, cuda-interop, cuda-copy or cpu")->type_name("MODE");
}

}  // namespace

std::optional<FlagValues> read_flags(int argc, const char* const* argv, Arguments& arguments) {
  arguments.command = command_named(argc > 1 ? argv[1] : "");
  const int skipped = arguments.command == Subcommand::view ? 0 : 1;
  CLI::App app;
  FlagValues values;
  add_options(app, values, arguments);
  try {
    app.parse(argc - skipped, argv + skipped);
  } catch (const CLI::Success& help) {
    app.exit(help);
    arguments.command = Subcommand::none;
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}; see --help", error.what());
  }
  take_sources(app, values);
  return values;
}

}  // namespace tt
