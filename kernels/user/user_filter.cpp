#include "kernels/user/user_filter.hpp"

#include <algorithm>
#include <cctype>

#include "core/embedded.hpp"
#include "kernels/user/described.hpp"
#include "kernels/user/plain/build.hpp"
#include "kernels/user/user_plan.hpp"

namespace tt {
namespace {

ParamInfo checked_param() {
  return {{.key = "checked",
           .choices = "off|on",
           .help = "Reports the first access outside an image, and marks pixels that are never written."},
          ParamKind::choice,
          "off"};
}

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

void note_behaviour(FilterInfo& info, const KernelProgram& program) {
  using enum rtc::Field::Kind;
  info.temporal =
      program.field(past_input) != nullptr || program.field(past_output) != nullptr || program.keeps_memory();
  const auto is_time = [](const rtc::PlainScalar& scalar) { return scalar.role >= rtc::ScalarRole::time; };
  info.reads_time = program.field(time) != nullptr || program.keeps_memory() ||
                    (program.plain && std::ranges::any_of(program.plain->scalars, is_time));
  if (program.header.sample <= Sample::f32) info.result_sample = program.header.sample;
}

}  // namespace

bool is_kernel_file(const Path& path) { return lowercase_extension(path) == ".cu"; }

std::shared_ptr<const FilterInfo> unbuilt_filter(const std::string& file) {
  FilterInfo info = common_info(file);
  info.params = {checked_param()};
  info.plan = [file](auto&&... /*arguments*/) -> int { throw Error("{} has not been compiled", file); };
  return std::make_shared<FilterInfo>(std::move(info));
}

std::shared_ptr<const FilterInfo> build_filter(const rtc::KernelSource& source, const rtc::Target& target) {
  rtc::BuildOptions options(target.settings);
  const std::shared_ptr<const KernelProgram> program =
      source.plain ? rtc::build_plain(source, target, options) : rtc::build_described(source, target, options);
  FilterInfo info = common_info(source.path.string());
  info.params = options.params;
  info.params.push_back(checked_param());
  info.question = options.question;
  if (program->header.help[0] != 0) info.help = fmt::format("{}\n{}", program->header.help, info.file);
  note_behaviour(info, *program);
  info.program = program;
  // The options also hold the texts of the parameters.
  info.plan = [program, options](PassList& passes, std::span<const Value> values, int image,
                                 std::span<const int> inputs) {
    if (!options.question.empty()) throw UsageError("{}", options.question);
    return (program->plain ? rtc::plan_plain_pass : plan_user_pass)(program, options.params, passes, values, image,
                                                                    inputs);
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
