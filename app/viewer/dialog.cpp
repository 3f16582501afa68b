#include "app/viewer/dialog.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace tt {
namespace {

using Words = std::vector<std::string>;

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(descriptor, chunk.data(), chunk.size())) > 0;) text.append(chunk.data(), size);
  return text;
}

/// Runs a dialog, with no shell. Both exit with 1 when cancelled, and with more when they could not run.
std::optional<Path> run(Words words, const std::stop_token& stop) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string answer;
  if (started) {
    const std::stop_callback close_dialog(stop, [&] { kill(child, SIGTERM); });
    answer = read_to_end(ends[0]);
  }
  close(ends[0]);

  int status = 0;
  if (!started || waitpid(child, &status, 0) != child) return std::nullopt;
  if (stop.stop_requested()) return Path();
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) return std::nullopt;
  if (answer.ends_with('\n')) answer.pop_back();
  return WEXITSTATUS(status) == 0 ? Path(answer) : Path();
}

}  // namespace

std::optional<Path> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop) {
  const std::string start = (std::filesystem::current_path() / use.suggested_name()).string();
  Words zenity{"zenity", "--file-selection", "--title", use.title(), "--filename", start};
  if (use.saves()) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
  Words kdialog{"kdialog", "--title", use.title(), use.saves() ? "--getsavefilename" : "--getopenfilename", start};
  if (use.kind == PathUse::Kind::open_folder) {
    zenity.emplace_back("--directory");
    kdialog[3] = "--getexistingdirectory";
  }

  const bool on_kde = std::getenv("KDE_FULL_SESSION") != nullptr;
  const auto answer = run(on_kde ? kdialog : zenity, stop);
  return answer ? answer : run(on_kde ? zenity : kdialog, stop);
}

}  // namespace tt
