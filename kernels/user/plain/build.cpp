#include "kernels/user/plain/build.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "kernels/user/plain/binding.hpp"

namespace tt::rtc {
namespace {

/// Empty if the user has yet to choose.
std::string choose_entry(const Outline& outline, BuildOptions& options) {
  std::vector<std::string> names;
  for (const Declaration* const kernel : outline.kernels()) names.push_back(kernel->qualified_name().substr(2));
  const std::string chosen = options.choose("entry", fmt::format("{}", fmt::join(names, "|")),
                                            names.size() == 1 ? names[0] : BuildOptions::open, "The kernel that runs.");
  if (chosen != BuildOptions::open) return "::" + chosen;
  options.ask(fmt::format("the file has several kernels; choose one with entry={}", fmt::join(names, "|")));
  return {};
}

const Declaration& kernel_named(const Outline& outline, const std::string& name) {
  const std::vector<const Declaration*> kernels = outline.kernels();
  return **std::ranges::find(kernels, name, &Declaration::qualified_name);
}

/// A type or a number that can stand outside the host function that spells it.
std::string constant_spelling(const Outline& outline, const HostCode& host, Tokens argument) {
  const auto is_known = [&](std::string_view word) {
    return !is_identifier(word) || size_of_builtin(word) || word == "signed" || word == "true" || word == "false" ||
           (outline.declares(word) && !host.value_of({&word, 1}));
  };
  if (std::ranges::all_of(argument, is_known)) return spelling(argument);
  const std::optional<Quantity> value = host.value_of(argument);
  return value ? fmt::format("{:.0f}", value->value) : "";
}

/// The type that the launch would deduce from a pointer.
std::string deduced_type(const Declaration& kernel, const HostCode& host, std::string_view name) {
  const std::vector<Tokens> parameters = comma_list(kernel.parameters, true);
  for (std::size_t i = 0; i < std::min(parameters.size(), host.arguments.size()); ++i) {
    if (mentions(parameters[i], name) && mentions(parameters[i], "*"))
      return host.pointee_of(spelling(host.arguments[i]));
  }
  return {};
}

/// "<float, 3>", or nothing for a kernel that is not a template.
std::string choose_template_arguments(const Outline& outline, const Declaration& kernel, const HostCode& host,
                                      BuildOptions& options) {
  std::vector<std::string> arguments;
  for (const Tokens parameter : comma_list(kernel.template_parameters, true)) {
    const std::string key(declared_name(parameter));
    if (key == "typename" || key == "class" || mentions(parameter, "enable_if") || mentions(parameter, "enable_if_t"))
      break;
    const std::string deduced = deduced_type(kernel, host, key);
    const std::vector<std::string_view> deduced_tokens = tokens_of(deduced);
    Tokens usual = deduced.empty() ? initialiser_of(parameter) : Tokens(deduced_tokens);
    if (arguments.size() < host.template_arguments.size()) usual = host.template_arguments[arguments.size()];
    const std::string argument =
        options.text(key, constant_spelling(outline, host, usual), "An argument of the kernel's template.");
    // It goes into code, and may come from a preset.
    const auto is_allowed = [](unsigned char letter) {
      return std::isalnum(letter) != 0 ||
             std::string_view("_ :-").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (argument.empty() || !std::ranges::all_of(argument, is_allowed))
      options.ask(fmt::format("{} is a template; give {}= a type's name or a number", kernel.name(), key));
    arguments.push_back(argument);
  }
  return kernel.template_parameters.empty() ? "" : fmt::format("<{}>", fmt::join(arguments, ", "));
}

/// Macros that the kernel, its template's arguments or its block depend on become parameters.
std::string with_defines(const KernelSource& source, const Outline& outline, const Declaration& kernel,
                         BuildOptions& options) {
  const HostCode host(outline, kernel);
  std::vector<std::string_view> launch;
  for (const Tokens argument : host.template_arguments) launch.insert(launch.end(), argument.begin(), argument.end());
  const DeviceCode device(outline, kernel, launch);
  return options.with_defines(source.whole, [&](std::string_view name) { return device.uses(name); });
}

}  // namespace

std::shared_ptr<KernelProgram> build_plain(const KernelSource& source, const Target& target, BuildOptions& options) {
  auto program = std::make_shared<KernelProgram>(source.path, target);
  program->header.shape = Header::Shape::global;
  const Outline as_written(source.whole);
  const std::string name = choose_entry(as_written, options);
  if (name.empty()) return program;

  const std::string text = with_defines(source, as_written, kernel_named(as_written, name), options);
  const Outline outline(text);
  const Declaration& kernel = kernel_named(outline, name);
  const HostCode host(outline, kernel);
  const std::string instance = name + choose_template_arguments(outline, kernel, host, options);
  if (!options.question.empty()) return program;

  const std::vector<std::string_view> instance_tokens = tokens_of(instance);
  const DeviceCode device(outline, kernel, instance_tokens);
  const std::vector<LeafName> leaves = device.leaves(instance);
  std::vector<std::string> wanted{instance};
  for (const LeafName& leaf : leaves) {
    if (leaf.parameter < 0 && std::ranges::count(wanted, leaf.constant) == 0) wanted.push_back(leaf.constant);
  }
  Ptx ptx;
  try {
    ptx = compile_to_ptx(source, device.unit(text, leaves), wanted, target);
  } catch (const Error& error) {
    const std::vector<std::string> missing = device.missing_includes();
    throw Error("{}{}", error.what(),
                missing.empty()
                    ? ""
                    : fmt::format("\nThese includes were not found, and were left out: {}", fmt::join(missing, ", ")));
  }
  const ptx::Function* const entry = ptx.module.function(ptx.symbols.at(instance));
  if (entry == nullptr)
    throw Error("{}:1: error: the compiler left out the kernel {}", source.path.string(), kernel.name());
  program->plain = std::make_unique<PlainKernel>(
      bind({outline, kernel, host, device, leaves, ptx.module, *entry, ptx.symbols}, options));
  program->compiled = assemble(source, ptx, {entry->name}, target, choose_guard(options));
  return program;
}

}  // namespace tt::rtc
