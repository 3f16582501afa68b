#include "app/session/output/file_requests.hpp"

#include <algorithm>
#include <ranges>

#include "app/session/document/document_json.hpp"
#include "core/error.hpp"
#include "kernels/user/user_filter.hpp"
#include "library/preset_file.hpp"
#include "media/image_file.hpp"
#include "media/image_writer.hpp"

namespace tt {

Tasks::Continuation FileRequests::then(Command command) const {
  return [this, command = std::move(command)] { outlets_.execute(command); };
}

void FileRequests::operator()(const request::AskForPath& ask) {
  if (!dialog_.expired()) return;
  const auto open = std::make_shared<bool>();
  dialog_ = open;
  tasks_.start([this, open, use = with_job(ask.use)](const std::stop_token& stop) -> Tasks::Continuation {
    const auto answer = outlets_.ask_for_path(use, stop);
    if (!answer) return [this, use] { outlets_.prompt_for_path(use); };
    return answer->path.empty() ? [] {} : then(request::UsePath{use, answer->path, answer->confirmed});
  });
}

PathUse FileRequests::with_job(PathUse use) const {
  if (use.job || !use.saves_document()) return use;
  using enum SaveJob::Content;
  switch (use.kind) {
    case PathUse::Kind::save_result: use.job = outlets_.begin_saving_result(); break;
    case PathUse::Kind::export_stack: use.job = outlets_.begin_export(); break;
    default: use.job = saver_.begin(document_, use.kind == PathUse::Kind::save_preset ? preset : workspace);
  }
  return use;
}

void FileRequests::save_as(const request::UsePath& chosen) {
  namespace fs = std::filesystem;
  const PathUse use = with_job(chosen.use);
  std::error_code absent;
  if (!fs::is_regular_file(chosen.path, absent) || use.job->failure) {
    // Writing to a pipe or a device destroys no file.
    saver_.name(use.job, chosen.path, fs::exists(chosen.path, absent));
    return;
  }
  tasks_.start([this, use, chosen, document = use.job->document](const std::stop_token& /*stop*/) {
    return [this, use, confirmed = chosen.confirmed, replacement = Replacement::of(chosen.path, document)] {
      if (confirmed && !replacement.surprising) {
        saver_.name(use.job, replacement.path, true);
      } else {
        questions_.push_back({use, replacement});
      }
    };
  });
}

std::optional<Replacement> FileRequests::replacement() const {
  return questions_.empty() ? std::nullopt : std::optional(questions_.front().replacement);
}

void FileRequests::operator()(const request::AnswerReplace& answer) {
  using enum request::AnswerReplace::Answer;
  if (questions_.empty()) return;
  const Question question = std::move(questions_.front());
  questions_.pop_front();
  if (answer.answer == replace) saver_.name(question.use.job, question.replacement.path, true);
  if (answer.answer != rename) return;
  dialog_.expired() ? (*this)(request::AskForPath{question.use}) : outlets_.prompt_for_path(question.use);
}

void FileRequests::operator()(const request::UsePath& chosen) {
  const Path& path = chosen.path;
  switch (chosen.use.kind) {
    case PathUse::Kind::open_picture:
    case PathUse::Kind::open_folder:
      if (lowercase_extension(path) == ".json" || lowercase_extension(path) == workspace_extension ||
          lowercase_extension(path) == cube_format || is_kernel_file(path)) {
        (*this)(request::Drop{{path}});
      } else {
        (*this)(request::Open{{path.string()}});
      }
      break;
    case PathUse::Kind::open_input:
      outlets_.execute(edit::UseSource{chosen.use.stage, chosen.use.key, path.string()});
      break;
    case PathUse::Kind::open_reference_folder:
    case PathUse::Kind::open_reference: outlets_.execute(edit::SetReference{path.string()}); break;
    case PathUse::Kind::open_overlay:
      outlets_.execute(edit::AddOverlay{chosen.use.overlay.first, {chosen.use.overlay.second, path.string()}});
      break;
    case PathUse::Kind::open_workspace: open_workspace(path); break;
    case PathUse::Kind::save_workspace: {
      // By its extension it is known again when it is dropped or named on the command line.
      const bool named = lowercase_extension(path) == workspace_extension;
      save_as({chosen.use, named ? path : Path(path).concat(workspace_extension), named && chosen.confirmed});
      break;
    }
    case PathUse::Kind::find_file: outlets_.execute(edit::Relocate{chosen.use.key, path}); break;
    case PathUse::Kind::load_preset:
      tasks_.start([this, path](const std::stop_token&) { return then(edit::LoadPreset{load_preset(path)}); });
      break;
    case PathUse::Kind::save_preset: save_as(chosen); break;
    case PathUse::Kind::export_stack:
      if (!is_kernel_file(path)) throw UsageError("an export's name ends in .cu, and {} does not", path.string());
      save_as(chosen);
      break;
    case PathUse::Kind::new_kernel:
      write_example_kernel(path);
      add_kernel(path);
      outlets_.tell(fmt::format("Edit {}: each save updates the picture.", path.string()));
      break;
    case PathUse::Kind::save_result:
      file_type_for(path);
      save_as(chosen);
      break;
  }
}

void FileRequests::operator()(const request::Open& open) {
  tasks_.start([this, names = open.sources](const std::stop_token&) {
    edit::OpenSources found;
    for (const SourceName& name : names) std::ranges::move(list_sources(name), std::back_inserter(found.sources));
    return [this, names, found] {
      for (const SourceSpec& source : found.sources) {
        if (source.captures()) outlets_.execute(request::AllowCapture{{source.name.text}});
      }
      outlets_.execute(found);
      remember(names);
    };
  });
}

void FileRequests::operator()(const request::Drop& drop) {
  request::Open open;
  for (const Path& path : drop.paths) open.sources.emplace_back(path.string());
  std::ranges::sort(open.sources, naturally_less, &SourceName::text);
  const std::string extension = drop.paths.size() == 1 ? lowercase_extension(drop.paths[0]) : "";
  if (extension == workspace_extension) {
    open_workspace(drop.paths[0]);
    return;
  }
  if (extension == cube_format) {
    add_table(drop.paths[0]);
    return;
  }
  if (drop.paths.size() == 1 && is_kernel_file(drop.paths[0])) {
    drop.uploaded ? outlets_.execute(edit::AddStage{drop.paths[0].string()}) : add_kernel(drop.paths[0]);
    return;
  }
  if (extension != ".json" && extension != ".png") {
    (*this)(open);
    return;
  }
  tasks_.start([this, open, path = drop.paths[0]](const std::stop_token&) -> Tasks::Continuation {
    const auto preset = preset_in_file(path);
    if (!preset) return then(open);
    return [this, path, restored = *preset] {
      outlets_.execute(edit::LoadPreset{restored});
      outlets_.tell(fmt::format("Restored the stack from {}", path.filename().string()));
    };
  });
}

void FileRequests::open_workspace(const Path& path) {
  tasks_.start([this, path](const std::stop_token&) { return then(edit::Restore{load_workspace(path)}); });
}

void FileRequests::add_kernel(const Path& path) const {
  outlets_.execute(request::AllowKernels{{path.string()}});
  outlets_.execute(edit::AddStage{path.string()});
}

void FileRequests::add_table(const Path& path) const {
  Stage stage = Stage::of("lut");
  stage.set("file", path.string());
  Preset preset = document_.preset;
  preset.stack.add(stage);
  outlets_.execute(edit::LoadPreset{preset});
}

void FileRequests::remember(const std::vector<SourceName>& sources) {
  tasks_.start([this, sources](const std::stop_token&) {
    const Settings settings = change_settings([&](Settings& changed) {
      for (const SourceName& source : std::views::reverse(sources)) {
        if (SourceSpec::parse(source).on_disk()) changed.remember(source);
      }
    });
    return [this, settings] { outlets_.settings_changed(settings); };
  });
}

}  // namespace tt
