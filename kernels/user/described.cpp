#include "kernels/user/described.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "kernels/user/tokens.hpp"
#include "kernels/user/user_plan.hpp"

namespace tt::rtc {
namespace {

using Kind = Field::Kind;

constexpr const char* pixel_kernel = "::tt::rtc::texeltap_pixels";

template <class T>
T value_at(const KernelProgram& program, const Field& field, int skipped = 0) {
  T value{};
  std::memcpy(&value, &program.defaults.at(field.offset + skipped), std::min<std::size_t>(sizeof(T), field.size));
  return value;
}

double finite_value(const KernelProgram& program, const Field& field, int skipped = 0) {
  const auto value = value_at<float>(program, field, skipped);
  if (!std::isfinite(value)) throw Error("{} must start as a finite number", field.key);
  return widen(value);
}

void describe_number(ParamInfo& param, const KernelProgram& program, const Field& field) {
  const bool real = field.kind == Kind::real;
  const double value = real ? finite_value(program, field) : value_at<int>(program, field);
  param.kind = real ? ParamKind::real : ParamKind::integer;
  param.initial = value;
  ParamSpec& spec = param.spec;
  if (field.size == sizeof(bool)) spec.range = {0, 1};
  if (spec.range.low == 0 && spec.range.high == 0) {
    spec.range = {-1e9, 1e9};
    if (spec.slider.low == spec.slider.high) spec.slider = usual_slider(value, real);
  }
  const Range dragged = spec.slider.low < spec.slider.high ? spec.slider : spec.range;
  const double most = real ? 3e38 : 2e9;
  const bool sound = spec.range.low >= -most && spec.range.high <= most && spec.range.low <= dragged.low &&
                     dragged.low < dragged.high && dragged.high <= spec.range.high;
  if (!sound) throw Error("{} needs a finite range that goes upwards, and holds its slider", field.key);
  if (spec.logarithmic && dragged.low <= 0)
    throw Error("{} is logarithmic, so its slider must start above 0", field.key);
}

void describe_matrix(ParamInfo& param, const KernelProgram& program, const Field& field) {
  const auto [rows, columns] = value_at<std::array<int, 2>>(program, field);
  param.kind = ParamKind::matrix;
  param.capacity = field.size / 4 - 2;
  if (rows < 1 || columns < 1 || 1LL * rows * columns > param.capacity)
    throw Error("{} must start with its rows and columns, and at most {} numbers", field.key, param.capacity);
  NumberRows numbers(rows);
  for (int i = 0; i < rows * columns; ++i) numbers[i / columns].push_back(finite_value(program, field, 8 + 4 * i));
  param.initial = numbers;
  if (field.range.low == field.range.high) param.spec.range = {-1e9, 1e9};
}

void describe_vector(ParamInfo& param, const KernelProgram& program, const Field& field) {
  param.kind = ParamKind::matrix;
  param.style = static_cast<ParamStyle>(1 + static_cast<int>(field.kind) - static_cast<int>(Kind::vector));
  param.capacity = field.size / 4;
  NumberRows numbers(1);
  for (int i = 0; i < param.capacity; ++i)
    numbers[0].push_back(field.kind == Kind::mouse && i == 2 ? 0 : finite_value(program, field, 4 * i));
  param.initial = numbers;
  if (field.range.low == field.range.high) param.spec.range = {-1e9, 1e9};
  if (field.kind == Kind::mouse && field.key[0] == 0) param.spec.key = "mouse";
}

ParamInfo param_of(const KernelProgram& program, const Field& field) {
  ParamInfo param{
      {field.key, field.range, field.slider, field.logarithmic, field.optional, false, field.choices, field.help},
      ParamKind::image,
      std::string()};
  if (field.kind == Kind::real || field.kind == Kind::integer) describe_number(param, program, field);
  if (field.kind == Kind::matrix) describe_matrix(param, program, field);
  if (field.kind >= Kind::vector && field.kind <= Kind::mouse) describe_vector(param, program, field);
  if (field.kind == Kind::choice) {
    const std::vector<std::string> choices = param.choices();
    const auto chosen = value_at<std::size_t>(program, field);
    if (chosen >= choices.size())
      throw Error("{} needs .choices, with a name for each of its values from 0", field.key);
    param.kind = ParamKind::choice;
    param.initial = choices[chosen];
  }
  param.check(param.initial);
  return param;
}

std::vector<ParamInfo> params_of(const KernelProgram& program) {
  const bool global = program.header.shape == Header::Shape::global;
  if (global && program.field(Kind::out) == nullptr) throw Error("a __global__ kernel's struct needs a view named out");
  std::vector<ParamInfo> params;
  std::set<std::string> keys{"", "name", "from", "checked"};
  for (const Field& field : program.fields) {
    if (field.view != ViewKind::none && !global) throw Error("views are for __global__ kernels; others take an Input");
    if (is_further_image(field) && field.view == ViewKind::none && global)
      throw Error("a __global__ kernel takes views, not an Input");
    if (field.kind == Kind::out && field.view == ViewKind::texture) throw Error("out must be a Surface or Pitched");
    if (field.kind >= Kind::iteration && !global)
      throw Error("only __global__ kernels have passes, and memory of their own");
    if (field.kind > Kind::image) continue;
    const std::string_view key = field.kind == Kind::mouse && field.key[0] == 0 ? "mouse" : field.key;
    if (!keys.emplace(key).second || key.find_first_of(" ,:=.\\#") != std::string_view::npos)
      throw Error(
          "'{}' cannot be a key: each parameter needs a plain .key of its own, other than name, from and checked", key);
    params.push_back(param_of(program, field));
  }
  return params;
}

/// A file with no struct is compiled all the same, as an error in it says more.
std::string unit_of(const KernelSource& source, const std::string& text, const Target& target) {
  std::string unit =
      fmt::format("{}{}#include \"kernels/sdk/before.hpp\"\n{}{}\n\n{}", target.checked ? "#define TT_CHECKED\n" : "",
                  target.tests_bounds ? "" : "#define TT_UNTESTED_BOUNDS\n", line_directive(1, source.path), text,
                  line_directive(1, "texeltap"));
  if (source.filter.empty()) return unit;
  if (!source.kernels.empty()) unit += fmt::format("#define TT_KERNEL {}\n", source.kernels.back());
  return unit +
         fmt::format("#define TT_FILTER {0}\n#define TT_FILTER_NAME \"{0}\"\n#include \"kernels/sdk/after.hpp\"\n",
                     source.filter);
}

/// A macro whose name is also a text in the file may share it with a parameter, and is left alone.
std::string with_defines(const KernelSource& source, BuildOptions& options) {
  std::vector<std::string_view> words;
  for (const std::string_view token : live_tokens(source.text)) {
    const std::vector<std::string_view> directive = directive_tokens(token);
    if (directive.empty()) words.push_back(token);
    if (directive.size() > 2 && directive[0] == "define")
      words.insert(words.end(), directive.begin() + 2, directive.end());
  }
  return options.with_defines(source.text, [&](std::string_view name) {
    return mentions(words, name) && !mentions(words, fmt::format("\"{}\"", name));
  });
}

/// A file with no list of passes has one, of the kernel that is chosen. Gives each pass's kernel.
std::vector<std::string> settle_passes(Header& header, const KernelSource& source, BuildOptions& options) {
  if (header.pass_count == 0) {
    header.pass_count = 1;
    header.block.width = options.count("block-x", header.block.width, {1, 1024}, "The block's threads across.");
    header.block.height = options.count("block-y", header.block.height, {1, 1024}, "The block's threads down.");
    if (header.block.width * header.block.height > 1024) options.ask("a block has at most 1024 threads");
    if (source.kernels.size() < 2) return {source.kernels.empty() ? pixel_kernel : source.kernels[0]};
    std::vector<std::string> names;
    names.reserve(source.kernels.size());
    for (const std::string& kernel : source.kernels) names.push_back(kernel.substr(2));
    return {"::" +
            options.choose("entry", fmt::format("{}", fmt::join(names, "|")), names.back(), "The kernel that runs.")};
  }
  std::vector<std::string> kernels;
  for (const Header::Pass& pass : std::span(header.passes, header.pass_count)) {
    const auto found = std::ranges::find_if(
        source.kernels, [&](const std::string& kernel) { return kernel.ends_with(fmt::format("::{}", pass.kernel)); });
    if (found == source.kernels.end())
      throw Error("a pass names '{}', which is no __global__ function that takes the filter", pass.kernel);
    kernels.push_back(*found);
  }
  return kernels;
}

std::string description_in(const Ptx& ptx) {
  const ptx::Variable* const description = ptx.module.variable("texeltap_description");
  std::string bytes = description != nullptr ? description->initial_bytes() : "";
  bytes.resize(description != nullptr ? description->size : 0);
  return bytes;
}

}  // namespace

std::shared_ptr<KernelProgram> build_described(const KernelSource& source, const Target& target,
                                               BuildOptions& options) {
  auto program = std::make_shared<KernelProgram>(source.path, target);
  const std::string unit = unit_of(source, with_defines(source, options), target);
  const bool for_gpu = target.capability != 0 || !source.kernels.empty();
  Ptx ptx;
  if (for_gpu) {
    const std::vector<std::string> names =
        source.kernels.empty() ? std::vector<std::string>{pixel_kernel} : source.kernels;
    ptx = compile_to_ptx(source, unit, source.filter.empty() ? std::vector<std::string>() : names, target);
  } else {
    program->compiled = compile_for_cpu(source, unit);
  }
  std::vector<std::string> kernels;
  try {
    if (source.filter.empty())
      throw Error(
          "it holds no struct to be the filter, and no __global__ function; texeltap new-kernel writes an example");
    program->read_description(for_gpu ? description_in(ptx) : program->compiled.code);
    const std::vector<ParamInfo> own = params_of(*program);
    options.params.insert(options.params.begin(), own.begin(), own.end());
    check_declarations(*program);
    kernels = settle_passes(program->header, source, options);
  } catch (const Error& error) {
    throw Error("{}:1: error: {}", source.path.string(), error.what());
  }
  const bool guarded = choose_guard(options);
  if (!for_gpu) return program;
  for (const std::string& kernel : kernels) program->entries.push_back(ptx.symbols.at(kernel));
  std::vector<std::string> entries = program->entries;
  if (target.checked && !source.kernels.empty()) entries.emplace_back("texeltap_mark");
  program->compiled = assemble(source, ptx, entries, target, guarded);
  return program;
}

}  // namespace tt::rtc
