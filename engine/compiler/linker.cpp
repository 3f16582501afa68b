#include "engine/compiler/linker.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "core/error.hpp"
#include "engine/compiler/compile.hpp"

namespace tt {
namespace {

using Key = std::pair<int, std::string>;

struct Code {
  std::once_flag compiled;
  std::atomic<bool> ready = false;
  std::string cubin;  ///< Empty if compiling failed.
  std::string error;
};

/// Entries are never removed, so references to them last.
Code& entry_for(const Key& key) {
  static std::mutex mutex;
  static std::map<Key, Code> all;
  const std::lock_guard lock(mutex);
  return all[key];
}

const Code& compiled(const Key& key) {
  Code& code = entry_for(key);
  std::call_once(code.compiled, [&] {
    try {
      code.cubin = compile_generated(key.second, key.first);
    } catch (const std::exception& error) {
      code.error = message_of(error);
    }
    code.ready = true;
  });
  return code;
}

std::vector<Key> missing_from(const Program& program) {
  std::set<Key> missing;
  for (const Launch& launch : program.launches) {
    if (!launch.is_generated()) continue;
    if (Key key{program.target.capability, launch.generated.source}; !entry_for(key).ready)
      missing.insert(std::move(key));
  }
  return {missing.begin(), missing.end()};
}

}  // namespace

Linker::Outcome Linker::link(Program& program, const Backend& backend) {
  if (const std::vector<Key> missing = missing_from(program); missing.size() > 1) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> threads(std::min<std::size_t>(missing.size(), std::thread::hardware_concurrency()));
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (std::size_t i = next++; i < missing.size(); i = next++) compiled(missing[i]);
      });
    }
  }
  for (Launch& launch : program.launches) {
    if (!launch.is_generated()) continue;
    const Key key{program.target.capability, launch.generated.source};
    const Code& code = compiled(key);
    if (code.cubin.empty() && std::getenv("TEXELTAP_REQUIRE_GPU") != nullptr) throw Error("{}", code.error);
    if (code.cubin.empty()) return Outcome::impossible;
    launch.function = backend.load(code.cubin, launch.generated.entry_point);
  }
  return Outcome::linked;
}

Linker::Outcome Linker::link_if_compiled(Program& program, const Backend& backend) {
  std::vector<Key> missing = missing_from(program);
  if (missing.empty()) return link(program, backend);
  const std::lock_guard lock(mutex_);
  wanted_ = std::move(missing);
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  asked_.notify_one();
  return Outcome::compiling;
}

void Linker::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [&] { return !wanted_.empty(); }) && !stop.stop_requested()) {
    const Key key = std::move(wanted_.back());
    wanted_.pop_back();
    lock.unlock();
    compiled(key);
    lock.lock();
    if (!wanted_.empty()) continue;
    news_ = true;
    wake();
  }
}

}  // namespace tt
