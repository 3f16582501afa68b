#include "app/cli/output_conflicts.hpp"

#include <algorithm>
#include <map>

#include "app/common/input_files.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

/// Finds the numbered output that would write a file name, without trying each of them. All outputs share a folder.
class NumberedOutputs {
 public:
  explicit NumberedOutputs(const std::vector<Output>& outputs) {
    for (const Output& output : outputs) {
      if (!output.numbered) continue;
      const std::string first = output.numbered->with(0).filename().string();
      const std::string second = output.numbered->with(1).filename().string();
      const auto last_digit = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
      patterns_.emplace(without_digits_at(first, last_digit), &*output.numbered);
      folder_ = output.numbered->folder();
    }
  }

  /// The frame that would be written under this file name, if any.
  std::optional<long long> frame_number(const std::string& name) const {
    for (std::size_t at = name.find_first_of(digits); at != std::string::npos;
         at = name.find_first_of(digits, name.find_first_not_of(digits, at))) {
      for (auto [pattern, end] = patterns_.equal_range(without_digits_at(name, at)); pattern != end; ++pattern) {
        if (const auto number = pattern->second->number_in(name)) return number;
      }
    }
    return std::nullopt;
  }

  /// The files that exist under the names of frames, with their frame numbers.
  std::map<Path, long long> existing_frames() const {
    std::map<Path, long long> frames;
    if (patterns_.empty()) return frames;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder_.empty() ? "." : folder_, missing)) {
      const Path name = entry.path().filename();
      if (const auto number = frame_number(name.string())) frames.emplace(folder_ / name, *number);
    }
    return frames;
  }

 private:
  static constexpr const char* digits = "0123456789";

  /// Replaces the run of digits around `at` by a slash, which no file name holds.
  static std::string without_digits_at(std::string name, std::size_t at) {
    const std::size_t start = name.find_last_not_of(digits, at) + 1;
    return name.replace(start, name.find_first_not_of(digits, at) - start, 1, '/');
  }

  std::multimap<std::string, const NumberedName*> patterns_;
  Path folder_;
};

void refuse_shared_names(const std::vector<Output>& outputs, const NumberedOutputs& numbered) {
  std::map<Path, const Output*> written;
  for (const Output& output : outputs) {
    if (const auto [first, is_new] = written.emplace(real_path(output.path), &output); !is_new) {
      throw UsageError("two results, of {} and {}, would be written to {}; {}", first->second->source.name.text,
                       output.source.name.text, output.path.string(),
                       output.named ? "give -o a folder, or a pattern with %04d"
                                    : "apply to them separately, or give -o a pattern with %04d");
    }
    if (!output.numbered && numbered.frame_number(output.path.filename().string()))
      throw UsageError("two results would be written to {}; choose another -o", output.path.string());
  }
}

void refuse_existing(const std::vector<Path>& existing) {
  if (existing.empty()) return;
  if (existing.size() == 1) {
    throw Error("{} already exists; give --overwrite to replace it, --skip-existing to keep it, or another -o",
                existing[0].string());
  }
  throw Error(
      "{} and {} more of the output files already exist; give --overwrite to replace them, --skip-existing to keep "
      "them, or another -o",
      existing[0].string(), existing.size() - 1);
}

}  // namespace

void refuse_conflicts(const std::vector<Output>& outputs, const Arguments& arguments) {
  const InputFiles inputs = input_files(arguments);
  const NumberedOutputs numbered(outputs);
  std::vector<Path> existing;
  for (const Output& output : outputs) {
    inputs.refuse_as_output(output.path, "-o");
    if (!output.numbered && !output.named && name_is_taken(output.path)) existing.push_back(output.path);
  }
  for (const auto& [path, number] : numbered.existing_frames()) {
    inputs.refuse_as_output(path, "-o");
    if (!arguments.frames || number < *arguments.frames) existing.push_back(path);
  }
  refuse_shared_names(outputs, numbered);
  if (!arguments.overwrite && !arguments.skip_existing) refuse_existing(existing);
}

}  // namespace tt
