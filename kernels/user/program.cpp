#include "kernels/user/program.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/pass.hpp"

namespace tt {

using Kind = rtc::Field::Kind;

KernelProgram::KernelProgram(Path file, rtc::Compiled compiled, rtc::Target target)
    : file(std::move(file)), compiled(std::move(compiled)), target(target) {
  std::string_view bytes = this->compiled.code;
  const std::string_view mark(reinterpret_cast<const char*>(rtc::description_mark), sizeof(rtc::description_mark));
  bytes.remove_prefix(std::min(bytes.find(mark), bytes.size()));
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) throw Error("{}: the compiler left out the filter's description", this->file.string());
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  std::memcpy(&header, take(sizeof(header)).data(), sizeof(header));
  for (int i = 0; i < header.fields; ++i)
    std::memcpy(&fields.emplace_back(), take(sizeof(rtc::Field)).data(), sizeof(rtc::Field));
  take(sizeof(rtc::Field));
  const std::string_view filter = take(header.filter_size);
  defaults.assign(filter.begin(), filter.end());
  for (rtc::Field& field : fields) {
    const std::string_view zero = take(filter.size());
    field.offset = static_cast<int>(std::ranges::mismatch(zero, take(filter.size())).in1 - zero.begin());
    if (field.offset + field.size > header.filter_size)
      throw Error("{}: the place of '{}' is not known", this->file.string(), field.key);
  }
}

const rtc::Field* KernelProgram::field(Kind kind) const {
  const auto found = std::ranges::find(fields, kind, &rtc::Field::kind);
  return found == fields.end() ? nullptr : &*found;
}

std::shared_ptr<void> KernelProgram::loaded(int device, const std::function<std::shared_ptr<void>()>& load) const {
  static std::mutex loading;  // Not `mutex_`, which the UI needs while a library's start-up code may hang.
  const std::lock_guard lock(loading);
  std::shared_ptr<void>& code = loaded_[device];
  if (!code) code = load();
  return code;
}

void KernelProgram::note(int stage, const KernelReport& report) const {
  const std::lock_guard lock(mutex_);
  reports_[stage] = report;
}

std::optional<KernelReport> KernelProgram::report(int stage) const {
  const std::lock_guard lock(mutex_);
  const auto found = reports_.find(stage);
  return found == reports_.end() ? std::nullopt : std::optional(found->second);
}

UserArguments::UserArguments(const BoundLaunch& launch, StrayAccess* stray)
    : call(*launch.as<UserCall>()), filter(call.filter) {
  *stray = {};
  const bool has_border = call.program->field(Kind::border) != nullptr;
  const auto view_of = [&](const Reader& reader, int image, bool given) {
    ViewData view;
    view.reader = reader;
    view.stray = stray;
    view.image = image;
    view.has_border = has_border;
    view.width = reader.view.desc.width;
    view.height = reader.view.desc.height;
    view.is_given = given;
    return view;
  };
  for (int i = 0; i < std::ssize(call.given); ++i) images.push_back(view_of(launch.reader(i), i, call.given[i]));
  out = view_of({launch.out.view, launch.out.lanes}, -1, true);
  for (const rtc::Field& field : call.program->fields) {
    if (field.kind == Kind::time) UserCall::put(filter, field, launch.time);
  }
}

void UserArguments::fill_views() {
  std::size_t image = 0;
  for (const rtc::Field& field : call.program->fields) {
    if (is_further_image(field)) UserCall::put(filter, field, images.at(++image));
    if (field.kind == Kind::in || field.kind == Kind::out)
      UserCall::put(filter, field, field.kind == Kind::in ? images[0] : out);
  }
}

std::string UserArguments::stray_text() const {
  const StrayAccess& stray = *out.stray;
  if (stray.count == 0) return {};
  const bool of_input = stray.image >= 0 && stray.image < std::ssize(images);
  const ViewData& view = of_input ? images[stray.image] : out;
  return fmt::format("it {} ({}, {}) of {}, which is {}x{}", stray.is_write ? "writes" : "reads", stray.x, stray.y,
                     of_input ? call.names[stray.image] : "its result", view.width, view.height);
}

}  // namespace tt
