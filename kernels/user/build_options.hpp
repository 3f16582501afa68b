#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "core/param.hpp"
#include "kernels/user/target.hpp"

namespace tt::rtc {

/// Gathers a kernel file's parameters while it is built. Those that the build itself depends on get their values here.
class BuildOptions {
 public:
  /// The value of a choice that the user has to make.
  static constexpr const char* open = "?";

  explicit BuildOptions(Settings settings) : settings_(std::move(settings)) {}

  // Each adds a parameter of the build, and gives its setting, or `initial` if it has none that fits.
  std::string choose(const std::string& key, std::string_view choices, std::string_view initial,
                     const std::string& help);
  std::string text(const std::string& key, const std::string& initial, const std::string& help);
  int count(const std::string& key, int initial, Range range, const std::string& help);

  /// A setting as it was given, before its parameter is added. Empty if there is none.
  std::string peek(const std::string& key) const { return settings_.contains(key) ? settings_.at(key) : ""; }

  /// Adds a parameter for each macro that is defined once, as a number, and is among the `used` names. Gives the code
  /// with their settings in place.
  std::string with_defines(std::string code, const std::function<bool(std::string_view name)>& used);

  /// Adds one that is read at each run. The spec's texts are copied.
  ParamInfo& add(ParamInfo param);

  /// Notes something that has to be answered before the stage can run. The first is the one that is asked.
  void ask(const std::string& text) { question = question.empty() ? text : question; }

  std::vector<ParamInfo> params;
  std::string question;

  /// What the specs point to.
  std::shared_ptr<std::deque<std::string>> texts = std::make_shared<std::deque<std::string>>();

 private:
  Value setting(ParamInfo param);

  Settings settings_;
};

}  // namespace tt::rtc
