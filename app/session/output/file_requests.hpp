#pragma once

#include <deque>
#include <functional>

#include "app/common/tasks.hpp"
#include "app/session/document/command.hpp"
#include "app/session/document/replacement.hpp"
#include "app/session/document/settings.hpp"
#include "app/session/output/saver.hpp"

namespace tt {

/// Carries out the requests that deal with files. The slow part of each runs as a background task, which ends by
/// issuing another command.
class FileRequests {
 public:
  struct Outlets {
    /// Called on a background thread. See `Host::ask_for_path`.
    std::function<std::optional<DialogAnswer>(const PathUse&, const std::stop_token&)> ask_for_path;
    std::function<void(const Command&)> execute;
    std::function<void(const PathUse&)> prompt_for_path;
    std::function<Saver::Job()> begin_saving_result;
    std::function<Saver::Job()> begin_export;
    std::function<void(const std::string&)> tell;
    std::function<void(const Settings&)> settings_changed;
  };

  FileRequests(Tasks& tasks, Saver& saver, const Document& document, Outlets outlets)
      : tasks_(tasks), saver_(saver), document_(document), outlets_(std::move(outlets)) {}

  void operator()(const request::AskForPath& ask);
  void operator()(const request::UsePath& chosen);
  void operator()(const request::AnswerReplace& answer);
  void operator()(const request::Open& open);
  void operator()(const request::Drop& drop);

  /// Puts these files and folders at the front of the list of recent files.
  void remember(const std::vector<SourceName>& sources);

  /// Returns the file that the user must be asked whether to overwrite, if any.
  std::optional<Replacement> replacement() const;

 private:
  struct Question {
    PathUse use;
    Replacement replacement;
  };

  /// Returns `use` with its save job started, unless it already has one.
  PathUse with_job(PathUse use) const;
  void save_as(const request::UsePath& chosen);
  Tasks::Continuation then(Command command) const;
  void open_workspace(const Path& path);
  void add_table(const Path& path) const;
  void add_kernel(const Path& path) const;

  Tasks& tasks_;
  Saver& saver_;
  const Document& document_;
  Outlets outlets_;
  std::weak_ptr<void> dialog_;  ///< Alive while a file dialog is open.
  std::deque<Question> questions_;
};

}  // namespace tt
