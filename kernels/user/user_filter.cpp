#include "kernels/user/user_filter.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/embedded.hpp"
#include "kernels/user/program.hpp"
#include "kernels/user/user_plan.hpp"

namespace tt {
namespace {

using Kind = rtc::Field::Kind;

constexpr ParamSpec checked_spec{
    .key = "checked",
    .choices = "off|on",
    .help = "Reports the first access outside an image, and marks pixels that are never written."};

/// A file's stem, with only what a stage's name may hold.
std::string name_for(const Path& file) {
  std::string name = file.stem().string();
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c < 0x80; }, '_');
  return name == "source" || name == "depth" ? name + "_kernel" : name;
}

FilterInfo common_info(const std::string& file) {
  return {.name = name_for(file),
          .group = "Kernel",
          .help = file,
          .file = file,
          .check = [](std::span<const Value> /*values*/) {}};
}

template <class T>
T value_at(const KernelProgram& program, const rtc::Field& field, int skipped = 0) {
  T value{};
  std::memcpy(&value, &program.defaults.at(field.offset + skipped), std::min<std::size_t>(sizeof(T), field.size));
  return value;
}

double finite_value(const KernelProgram& program, const rtc::Field& field, int skipped = 0) {
  const auto value = value_at<float>(program, field, skipped);
  if (!std::isfinite(value)) throw Error("{} must start as a finite number", field.key);
  return widen(value);
}

void describe_number(ParamInfo& param, const KernelProgram& program, const rtc::Field& field) {
  const bool real = field.kind == Kind::real;
  const double value = real ? finite_value(program, field) : value_at<int>(program, field);
  param.kind = real ? ParamKind::real : ParamKind::integer;
  param.initial = value;
  ParamSpec& spec = param.spec;
  if (field.size == sizeof(bool)) spec.range = {0, 1};
  if (spec.range.low == 0 && spec.range.high == 0) {
    spec.range = {-1e9, 1e9};
    if (spec.slider.low == spec.slider.high)
      spec.slider = {std::min(2 * value, 0.0), std::max(2 * value, real ? 1.0 : 10.0)};
  }
  const Range dragged = spec.slider.low < spec.slider.high ? spec.slider : spec.range;
  const double most = real ? 3e38 : 2e9;
  const bool sound = spec.range.low >= -most && spec.range.high <= most && spec.range.low <= dragged.low &&
                     dragged.low < dragged.high && dragged.high <= spec.range.high;
  if (!sound) throw Error("{} needs a finite range that goes upwards, and holds its slider", field.key);
  if (spec.logarithmic && dragged.low <= 0)
    throw Error("{} is logarithmic, so its slider must start above 0", field.key);
}

void describe_matrix(ParamInfo& param, const KernelProgram& program, const rtc::Field& field) {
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

ParamInfo param_of(const KernelProgram& program, const rtc::Field& field) {
  ParamInfo param{
      {field.key, field.range, field.slider, field.logarithmic, field.optional, false, field.choices, field.help},
      ParamKind::image,
      std::string()};
  if (field.kind == Kind::real || field.kind == Kind::integer) describe_number(param, program, field);
  if (field.kind == Kind::matrix) describe_matrix(param, program, field);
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
  const bool global = program.header.shape == rtc::Header::Shape::global;
  if (global && program.field(Kind::out) == nullptr) throw Error("a __global__ kernel's struct needs a view named out");
  std::vector<ParamInfo> params;
  std::set<std::string> keys{"", "name", "from", checked_spec.key};
  for (const rtc::Field& field : program.fields) {
    if (field.view != ViewKind::none && !global) throw Error("views are for __global__ kernels; others take an Input");
    if (is_further_image(field) && field.view == ViewKind::none && global)
      throw Error("a __global__ kernel takes views, not an Input");
    if (field.kind == Kind::out && field.view == ViewKind::texture) throw Error("out must be a Surface or Pitched");
    if (field.kind > Kind::image) continue;
    const std::string_view key = field.key;
    if (!keys.emplace(key).second || key.find_first_of(" ,:=.\\#") != std::string_view::npos)
      throw Error(
          "'{}' cannot be a key: each parameter needs a plain .key of its own, other than name, from and checked", key);
    params.push_back(param_of(program, field));
  }
  return params;
}

}  // namespace

bool is_kernel_file(const Path& path) { return lowercase_extension(path) == ".cu"; }

std::shared_ptr<const FilterInfo> unbuilt_filter(const std::string& file) {
  FilterInfo info = common_info(file);
  info.params = {{checked_spec, ParamKind::choice, "off"}};
  info.plan = [file](auto&&... /*arguments*/) -> int { throw Error("{} has not been compiled", file); };
  return std::make_shared<FilterInfo>(std::move(info));
}

std::shared_ptr<const FilterInfo> build_filter(const rtc::KernelSource& source, rtc::Target target) {
  const auto program = std::make_shared<const KernelProgram>(source.path, rtc::compile(source, target), target);
  FilterInfo info = common_info(source.path.string());
  try {
    info.params = params_of(*program);
    check_declarations(*program);
  } catch (const Error& error) {
    throw Error("{}:1: error: {}", info.file, error.what());
  }
  info.params.push_back({checked_spec, ParamKind::choice, "off"});
  if (program->header.help[0] != 0) info.help = fmt::format("{}\n{}", program->header.help, info.file);
  info.temporal = program->field(Kind::past_input) != nullptr || program->field(Kind::past_output) != nullptr;
  info.reads_time = program->field(Kind::time) != nullptr;
  if (program->header.sample <= Sample::f32) info.result_sample = program->header.sample;
  info.program = program;
  info.plan = [program, params = info.params](PassList& passes, std::span<const Value> values, int image,
                                              std::span<const int> inputs) {
    return plan_user_pass(program, params, passes, values, image, inputs);
  };
  return std::make_shared<FilterInfo>(std::move(info));
}

void write_example_kernel(const Path& path, std::string_view example) {
  if (!is_kernel_file(path)) throw UsageError("a kernel file's name ends in .cu, and {} does not", path.string());
  std::vector<std::string> known;
  for (const EmbeddedFile& file : embedded_files()) {
    if (is_kernel_file(file.path)) known.push_back(Path(file.path).stem().string());
  }
  if (std::ranges::count(known, example) == 0)
    throw UsageError("unknown example '{}'; {}", example, suggest(example, known));
  const Path written = write_new_file(path, embedded(fmt::format("examples/kernels/{}.cu", example)));
  if (written == path) return;
  std::filesystem::remove(written);
  throw Error("{} exists, and is left as it is", path.string());
}

}  // namespace tt
