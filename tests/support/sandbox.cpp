#include "tests/support/sandbox.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "core/error.hpp"
#include "core/param.hpp"

namespace tt::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::string name = (fs::temp_directory_path() / "texeltap-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}", name);
  path_ = fs::canonical(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Words TemporaryFolder::names(const Path& inner) const {
  Words names;
  for (const auto& entry : fs::directory_iterator(path_ / inner)) names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

Process::Process(const Words& words, const Path& folder, const Words& environment) {
  Words all{"env"};
  all.insert(all.end(), environment.begin(), environment.end());
  all.insert(all.end(), words.begin(), words.end());
  std::vector<char*> argv;
  for (std::string& word : all) argv.push_back(word.data());
  argv.push_back(nullptr);

  write_file(logs_ / "out", "");
  write_file(logs_ / "err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error("cannot start {}", words[0]);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(pid_, SIGTERM);
  waitpid(pid_, nullptr, 0);
}

Finished Process::wait() {
  int status = 0;
  rusage usage{};
  if (!eventually([&] { return wait4(pid_, &status, WNOHANG, &usage) == pid_; })) throw Error("a program did not end");
  pid_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), output_so_far(), read_file(logs_ / "err"),
          usage.ru_maxrss};
}

void Process::signal(int number) const { kill(pid_, number); }

std::string Process::output_so_far() const { return read_file(logs_ / "out"); }

long Process::cpu_ticks() const {
  const Words fields = split(read_file(fmt::format("/proc/{}/stat", pid_)), " ");
  return std::stol(fields.at(13)) + std::stol(fields.at(14));
}

std::string texeltap_program() { return fs::read_symlink("/proc/self/exe").replace_filename("texeltap").string(); }

bool eventually(const std::function<bool()>& condition) {
#ifdef __SANITIZE_THREAD__
  constexpr std::chrono::seconds timeout{90};
#else
  constexpr std::chrono::seconds timeout{30};
#endif
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

}  // namespace tt::test
