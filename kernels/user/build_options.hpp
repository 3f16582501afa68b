#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "core/param.hpp"
#include "kernels/user/target.hpp"

namespace tt::rtc {

/// Collects a kernel file's parameters during its build, and supplies the values of those that the build depends on.
class BuildOptions {
 public:
  /// The placeholder value of a choice that the user has yet to make.
  static constexpr const char* open = "?";

  explicit BuildOptions(Settings settings) : settings_(std::move(settings)) {}

  // Each of these three adds a build parameter and returns its setting, or `initial` if it has no valid setting.
  std::string choose(const std::string& key, std::string_view choices, std::string_view initial,
                     const std::string& help);
  std::string text(const std::string& key, const std::string& initial, const std::string& help);
  int count(const std::string& key, int initial, Range range, const std::string& help);

  /// Returns a setting's raw text, before its parameter is added. Empty if there is no such setting.
  std::string peek(const std::string& key) const { return settings_.contains(key) ? settings_.at(key) : ""; }

  /// Adds a parameter for each macro that is defined once, as a number, and that `used` accepts. Returns the code with
  /// those parameters' settings substituted.
  std::string with_defines(std::string code, const std::function<bool(std::string_view name)>& used);

  /// Adds a run-time parameter, which is read on each run. The spec's strings are copied.
  ParamInfo& add(ParamInfo param);

  /// Records a question that the user must answer before the stage can run. Only the first question is kept.
  void ask(const std::string& text) { question = question.empty() ? text : question; }

  std::vector<ParamInfo> params;
  std::string question;

  /// Owns the strings that the parameters' specs point to.
  std::shared_ptr<std::deque<std::string>> texts = std::make_shared<std::deque<std::string>>();

 private:
  Value setting(ParamInfo param);

  Settings settings_;
};

}  // namespace tt::rtc
