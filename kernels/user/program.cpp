#include "kernels/user/program.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "kernels/bound_launch.hpp"
#include "kernels/pass.hpp"

namespace tt {

using Kind = rtc::Field::Kind;

void KernelProgram::read_description(std::string_view bytes) {
  const std::string_view mark(reinterpret_cast<const char*>(rtc::description_mark), sizeof(rtc::description_mark));
  bytes.remove_prefix(std::min(bytes.find(mark), bytes.size()));
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) throw Error("the compiler left out the filter's description");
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
    if (field.offset + field.size > header.filter_size) throw Error("the place of '{}' is not known", field.key);
  }
}

void KernelProgram::refuse_without_gpu() const {
  if (header.shape == rtc::Header::Shape::global && target.capability == 0)
    throw Error("{} compiles, but a __global__ kernel needs a GPU to run", file.string());
}

bool KernelProgram::keeps_memory() const { return std::ranges::count(fields, Memory::kept, &rtc::Field::memory) > 0; }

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

UserArguments::UserArguments(const BoundLaunch& launch, OutOfBoundsAccess* out_of_bounds)
    : call(*launch.as<UserCall>()), filter(call.filter) {
  *out_of_bounds = {};
  const bool has_border = call.program->field(Kind::border) != nullptr;
  const auto view_of = [&](const Reader& reader, int image, bool given) {
    ViewData view;
    view.reader = reader;
    view.out_of_bounds = out_of_bounds;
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

std::string UserArguments::out_of_bounds_message() const {
  const OutOfBoundsAccess& out_of_bounds = *out.out_of_bounds;
  if (out_of_bounds.count == 0) return {};
  const bool of_input = out_of_bounds.image >= 0 && out_of_bounds.image < std::ssize(images);
  const ViewData& view = of_input ? images[out_of_bounds.image] : out;
  return fmt::format("it {} ({}, {}) of {}, which is {}x{}", out_of_bounds.is_write ? "writes" : "reads",
                     out_of_bounds.x, out_of_bounds.y, of_input ? call.names[out_of_bounds.image] : "its result",
                     view.width, view.height);
}

OwnMemories::OwnMemories(const KernelProgram& program, const ImageDesc& result) {
  const auto aligned = [](long long bytes) { return (bytes + 511) / 512 * 512; };
  for (const rtc::Field& field : program.fields) {
    if (field.kind < Kind::own_image) continue;
    OwnMemory& memory = all.emplace_back(OwnMemory{&field, {result.width, result.height, field.format}});
    memory.pitch = aligned(memory.desc.row_size());
    memory.size = field.kind == Kind::buffer ? (field.count > 0 ? field.count : result.pixels()) * field.element_size
                                             : memory.pitch * (result.height - 1) + memory.desc.row_size();
    long long& used = field.memory == Memory::kept ? kept_size : zeroed_size;
    memory.offset = std::exchange(used, aligned(used + memory.size));
    if (field.kind == Kind::ping_pong)
      memory.next_offset = std::exchange(zeroed_size, aligned(zeroed_size + memory.size));
  }
}

ImageDesc desc_for_bytes(long long size) {
  constexpr long long row = 1 << 18;  // It needs no padding, and that of a single row does not matter.
  const long long rows = (std::max(size, 1LL) + row - 1) / row;
  if (rows > max_side / 2)
    throw Error("a kernel's memory takes at most 4096 MiB in one piece, not {}", mebibytes(size));
  return {static_cast<int>((std::clamp(size, 1LL, row) + 511) / 512 * 32), static_cast<int>(rows), {Sample::f32, 4}};
}

}  // namespace tt
