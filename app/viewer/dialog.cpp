#include "app/viewer/dialog.hpp"

#include <cstdlib>

#include "core/subprocess.hpp"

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

}  // namespace

std::optional<Path> ask_desktop_for_path(const PathUse& use, const std::stop_token& stop) {
  const std::string start = (std::filesystem::current_path() / use.suggested_name()).string();
  Words zenity{"zenity", "--file-selection", "--title", use.title(), "--filename", start};
  if (use.saves()) zenity.emplace_back("--save");
  if (use.saves() && use.kind != PathUse::Kind::new_kernel) zenity.emplace_back("--confirm-overwrite");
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
