#include "app/web/server/uploads.hpp"

#include <algorithm>

#include "app/web/server/access.hpp"
#include "core/error.hpp"

namespace tt::web {
namespace {

namespace fs = std::filesystem;

void remove_old_drops(const Path& all) {
  const auto oldest_kept = fs::file_time_type::clock::now() - Uploads::kept_for;
  std::error_code busy;
  for (const fs::directory_entry& drop : fs::directory_iterator(all)) {
    // A file that the user has since saved or edited there is no mere copy, and keeps its folder.
    const auto ended = fs::last_write_time(drop.path() / ".uploaded", busy);
    if (busy || ended > oldest_kept) continue;
    const auto is_later = [&](const fs::directory_entry& file) { return file.last_write_time(busy) > ended; };
    if (std::ranges::none_of(fs::directory_iterator(drop, busy), is_later)) fs::remove_all(drop, busy);
  }
}

}  // namespace

std::string safe_file_name(std::string_view given) {
  constexpr std::size_t longest = 120;
  std::string name(given.substr(given.find_last_of("/\\") + 1));
  if (name.size() > longest) name = "upload" + Path(name).extension().string().substr(0, 16);
  const auto unsafe = [](unsigned char byte) {
    return byte < 128 && std::isalnum(byte) == 0 && byte != '.' && byte != '-';
  };
  std::ranges::replace_if(name, unsafe, '_');
  return name.empty() || name[0] == '.' || name[0] == '-' ? "upload" + name : name;
}

Uploads::Uploads() {
  const Path all = user_folder("XDG_CACHE_HOME", ".cache") / "uploads";
  fs::create_directories(all);
  fs::permissions(all, fs::perms::owner_all);
  remove_old_drops(all);
  folder_ = all / random_text(12);
  fs::create_directory(folder_, all);
}

Uploads::~Uploads() {
  if (std::error_code busy; !taken_) fs::remove_all(folder_, busy);
}

void Uploads::expect_whole_files() const {
  if (missing_ > 0) throw Error("the upload of {} is incomplete", files_.back().filename().string());
}

void Uploads::start(const UploadStart& file) {
  expect_whole_files();
  const std::string name = safe_file_name(file.name);
  if (file.size > max_file_size)
    throw Error("{} has {} MiB, and an upload at most {}", name, mebibytes(file.size), mebibytes(max_file_size));
  if (files_.size() == max_files) throw Error("at most {} files can be dropped at once", max_files);
  if (std::cmp_greater(file.size, fs::space(folder_).available))
    throw DiskFull("there is no room for {} in {}", name, folder_.parent_path().string());
  Path path = folder_ / name;
  for (int number = 2; fs::exists(path); ++number) path = folder_ / fmt::format("{}-{}", number, name);
  open_ = std::ofstream(path, std::ios::binary);
  if (!open_) fail_on_file("write", path);
  files_.push_back(path);
  missing_ = file.size;
}

void Uploads::append(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::ssize(bytes) > missing_) throw Error("an upload is longer than it was said to be");
  missing_ -= std::ssize(bytes);
  open_ << bytes;
  if (missing_ == 0) open_.close();
  if (!open_) fail_on_file("write", files_.back());
}

std::vector<Path> Uploads::take() {
  expect_whole_files();
  write_file(folder_ / ".uploaded", "");
  taken_ = true;
  return files_;
}

}  // namespace tt::web
