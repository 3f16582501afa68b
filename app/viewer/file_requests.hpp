#pragma once

#include <functional>

#include "app/viewer/command.hpp"
#include "app/viewer/settings.hpp"
#include "app/viewer/tasks.hpp"

namespace tt {

/// Carries out the requests that deal with files. The slow part of each is a task, which ends in a further command.
class FileRequests {
 public:
  struct Outlets {
    std::function<void(const Command&)> execute;
    std::function<void(const PathUse&)> prompt_for_path;
    std::function<void(const Path&)> save_result;
    std::function<void(const Path&)> save_preset;
    std::function<void(const std::string&)> tell;
    std::function<void(const Settings&)> settings_changed;
  };

  FileRequests(Tasks& tasks, const Document& document, Outlets outlets)
      : tasks_(tasks), document_(document), outlets_(std::move(outlets)) {}

  void operator()(const request::AskForPath& ask);
  void operator()(const request::UsePath& chosen);
  void operator()(const request::Open& open);
  void operator()(const request::Drop& drop);

  /// Puts these files and folders at the head of the recent ones.
  void remember(const std::vector<SourceName>& sources);

 private:
  Tasks::Sequel then(Command command) const;
  void add_table(const Path& path) const;
  void add_kernel(const Path& path) const;

  Tasks& tasks_;
  const Document& document_;
  Outlets outlets_;
  std::weak_ptr<void> dialog_;  ///< Alive while one is open.
};

}  // namespace tt
