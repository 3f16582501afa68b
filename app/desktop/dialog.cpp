#include "app/desktop/dialog.hpp"

#include <cstdlib>

#include "core/platform/subprocess.hpp"

namespace tt {
namespace {

using Words = std::vector<std::string>;

/// Both dialogs exit with 1 when cancelled, and with more when they could not run.
std::optional<Path> run(const Words& words, const std::stop_token& stop) {
  std::optional<ProgramEnd> end = run_program(words, Captured::output, stop);
  if (end && stop.stop_requested()) return Path();
  if (!end || end->status < 0 || end->status > 1) return std::nullopt;
  if (end->output.ends_with('\n')) end->output.pop_back();
  return end->status == 0 ? Path(end->output) : Path();
}

/// kdialog always asks before it gives the name of a file that exists, and so does zenity from 3.90, its port to GTK 4.
bool asks_before_replacing(const std::string& program, const std::stop_token& stop) {
  if (program == "kdialog") return true;
  const auto end = run_program({program, "--version"}, Captured::output, stop);
  const Words numbers = split(end ? end->output : "", ".\n");
  if (numbers.size() < 2) return false;
  return std::pair(parse_count(numbers[0]).value_or(0), parse_count(numbers[1]).value_or(0)) >= std::pair(3LL, 90LL);
}

}  // namespace

std::optional<DialogAnswer> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop) {
  const std::string start = (std::filesystem::current_path() / use.suggested_name()).string();
  Words zenity{"zenity", "--file-selection", "--title", use.title(), "--filename", start};
  if (use.saves()) zenity.emplace_back("--save");
  Words kdialog{"kdialog", "--title", use.title(), use.saves() ? "--getsavefilename" : "--getopenfilename", start};
  if (use.wants_folder()) {
    zenity.emplace_back("--directory");
    kdialog[3] = "--getexistingdirectory";
  }

  const bool on_kde = std::getenv("KDE_FULL_SESSION") != nullptr;
  for (const Words& words : {on_kde ? kdialog : zenity, on_kde ? zenity : kdialog}) {
    const std::optional<Path> path = run(words, stop);
    if (!path) continue;
    std::error_code absent;
    const bool replaces = use.saves_document() && std::filesystem::exists(*path, absent);
    return DialogAnswer{*path, replaces && asks_before_replacing(words[0], stop)};
  }
  return std::nullopt;
}

}  // namespace tt
