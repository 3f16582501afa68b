#include "app/viewer/file_requests.hpp"

#include "app/preset_file.hpp"
#include "app/viewer/dialog.hpp"
#include "core/error.hpp"
#include "media/image_file.hpp"

namespace tt {

Tasks::Sequel FileRequests::then(Command command) const {
  return [this, command = std::move(command)] { outlets_.execute(command); };
}

void FileRequests::operator()(const request::AskForPath& ask) {
  if (!dialog_.expired()) return;
  const auto open = std::make_shared<bool>();
  dialog_ = open;
  tasks_.start([this, open, use = ask.use](const std::stop_token& stop) -> Tasks::Sequel {
    const auto path = ask_desktop_for_path(use, stop);
    if (!path) return [this, use] { outlets_.prompt_for_path(use); };
    return path->empty() ? [] {} : then(request::UsePath{use, *path});
  });
}

void FileRequests::operator()(const request::UsePath& chosen) {
  const Path& path = chosen.path;
  switch (chosen.use.kind) {
    case PathUse::Kind::open_picture:
      outlets_.execute(lowercase_extension(path) == ".json" ? Command(request::Drop{path})
                                                            : edit::OpenSource{path.string()});
      break;
    case PathUse::Kind::open_input:
      outlets_.execute(edit::UseSource{chosen.use.stage, chosen.use.key, path.string()});
      break;
    case PathUse::Kind::load_preset:
      tasks_.start([this, path](const std::stop_token&) { return then(edit::LoadPreset{load_preset(path)}); });
      break;
    case PathUse::Kind::save_preset:
      tasks_.start([this, path, preset = document_.preset](const std::stop_token&) {
        write_file(path, to_json(preset, path.parent_path()));
        return [this, path] { outlets_.tell(fmt::format("Saved {}", path.string())); };
      });
      break;
    case PathUse::Kind::save_result:
      file_type_for(path);
      outlets_.save_result(path);
      break;
  }
}

void FileRequests::operator()(const request::Drop& drop) {
  const std::string extension = lowercase_extension(drop.path);
  if (extension != ".json" && extension != ".png") {
    outlets_.execute(edit::OpenSource{drop.path.string()});
    return;
  }
  tasks_.start([this, path = drop.path](const std::stop_token&) -> Tasks::Sequel {
    const auto preset = preset_in_file(path);
    if (!preset) return then(edit::OpenSource{path.string()});
    return [this, path, restored = *preset] {
      outlets_.execute(edit::LoadPreset{restored});
      outlets_.tell(fmt::format("Restored the stack from {}", path.filename().string()));
    };
  });
}

}  // namespace tt
