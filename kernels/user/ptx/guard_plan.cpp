#include "kernels/user/ptx/guard_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace tt::ptx {
namespace {

using Slot = GuardPlan::Slot;
using Site = GuardPlan::Site;

const Grant* grant_of(const Slot& slot, GuardPlan::Arguments arguments, std::span<const Grant> grants) {
  if (slot.parameter < 0) return slot.offset < std::ssize(grants) ? &grants[slot.offset] : nullptr;
  std::uint64_t value = 0;
  if (slot.parameter >= std::ssize(arguments) || slot.offset < 0 ||
      slot.offset + 8 > std::ssize(arguments[slot.parameter]))
    return nullptr;
  std::memcpy(&value, &arguments[slot.parameter][slot.offset], sizeof(value));
  const auto found = std::ranges::find_if(grants, [&](const Grant& grant) {
    if (slot.use < Use::texture) return value - grant.base < grant.size;
    return value != 0 && value == (slot.use == Use::texture ? grant.texture : grant.surface);
  });
  return found == grants.end() ? nullptr : &*found;
}

TableRow row_of(const Slot& slot, const Grant& grant) {
  const auto limit = [&](std::uint64_t size) { return std::max<std::uint64_t>(size + 1, slot.width) - slot.width; };
  if ((slot.use == Use::write || slot.use == Use::surface_write) && !grant.writable) return {grant.base};
  if (slot.use < Use::texture) return {grant.base, limit(grant.size)};
  const std::uint64_t handle = slot.use == Use::texture ? grant.texture : grant.surface;
  return {handle, handle != 0 ? 1U : 0U, static_cast<std::uint32_t>(limit(grant.row_bytes)), grant.rows};
}

std::string bytes_text(long long count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

std::string offset_text(const Site& site, long long offset, const std::string& name, long long size) {
  const std::string start = fmt::format("at offset {} of {}", offset, name);
  if (offset >= 0 && offset % site.width != 0 && (size < 0 || offset + site.width <= size))
    return fmt::format("{}, which is misaligned", start);
  if (size < 0) return fmt::format("{}, outside the launch's dynamic shared memory", start);
  if (offset >= 0 && offset + site.width <= size)
    return fmt::format("{}, which {}", start, site.use == Use::write ? "is read-only" : "is misaligned");
  return fmt::format("{}, which has {}", start, bytes_text(size));
}

std::string surface_text(const Site& site, std::uint64_t where, const Grant* grant) {
  const auto x = static_cast<int>(where);
  const auto y = static_cast<int>(where >> 32);
  const std::string start = fmt::format("at byte {} of row {} of", x, y);
  if (grant == nullptr || grant->surface == 0)
    return fmt::format("{} a surface that it was not given, or outside one", start);
  if (site.use == Use::surface_write && !grant->writable)
    return fmt::format("{} {}, which is read-only", start, grant->name);
  if (x % site.width != 0) return fmt::format("{} {}, which is misaligned", start, grant->name);
  return fmt::format("{} {}, which has {} rows of {}", start, grant->name, grant->rows, bytes_text(grant->row_bytes));
}

/// `candidates` are the grants that it was tested against.
std::string access_text(const Site& site, std::uint64_t where, const std::vector<const Grant*>& candidates) {
  if (site.use == Use::texture) return "reads through a texture object that it was not given";
  const bool writes = site.use == Use::write || site.use == Use::surface_write;
  const std::string action = fmt::format("{} {} ", writes ? "writes" : "reads", bytes_text(site.width));
  if (site.use > Use::texture)
    return action + surface_text(site, where, candidates.size() == 1 ? candidates[0] : nullptr);
  if (!site.variable.empty())
    return action + offset_text(site, static_cast<long long>(where), site.variable, site.variable_size);
  if (site.relative && !candidates.empty()) where += candidates[0]->base;
  const auto distance = [&](const Grant* grant) {
    return where < grant->base ? grant->base - where : where - std::min(where, grant->base + grant->size - 1);
  };
  const auto nearest = std::ranges::min_element(candidates, {}, distance);
  if (nearest == candidates.end() || (candidates.size() > 1 && distance(*nearest) > 1ULL << 32))
    return fmt::format("{}at the address {:#x}, which is misaligned or in nothing that it was given", action, where);
  const Grant& grant = **nearest;
  return action +
         offset_text(site, static_cast<long long>(where - grant.base), grant.name, static_cast<long long>(grant.size));
}

}  // namespace

std::vector<unsigned char> GuardPlan::table(Arguments arguments, std::span<const Grant> grants,
                                            std::chrono::nanoseconds timeout) const {
  if (grants.size() > max_grants) throw Error("a guarded kernel has at most {} images and buffers", max_grants);
  std::vector<unsigned char> bytes;
  const auto append = [&](const auto& value) {
    bytes.resize(bytes.size() + sizeof(value));
    std::memcpy(&bytes[bytes.size() - sizeof(value)], &value, sizeof(value));
  };
  append(TableHead{static_cast<std::uint64_t>(timeout.count()), grants.size()});
  for (const Slot& slot : slots) {
    const Grant* const grant = grant_of(slot, arguments, grants);
    append(grant != nullptr ? row_of(slot, *grant) : TableRow{});
  }
  return bytes;
}

std::string GuardPlan::describe(const Verdict& verdict, Arguments arguments, std::span<const Grant> grants) const {
  const Site& site = sites.at(verdict.site - 1);
  std::vector<const Grant*> candidates;
  for (const int slot : site.slots) {
    if (const Grant* const grant = grant_of(slots.at(slot), arguments, grants)) candidates.push_back(grant);
  }
  const auto what = [&]() -> std::string {
    switch (site.kind) {
      case Site::Kind::trap: return "reached a trap";
      case Site::Kind::assertion: return "failed an assertion";
      case Site::Kind::deadline: return "was still in this loop at the deadline";
      case Site::Kind::lane_mask:
        return fmt::format("synchronises a warp with the mask {:#010x}, which lacks its own lane", verdict.where);
      case Site::Kind::print: return "gives printf too few arguments, or for %s something other than a string literal";
      default: return access_text(site, verdict.where, candidates);
    }
  };
  return fmt::format("{}: thread ({}) of block ({}) {}", site.place, fmt::join(verdict.thread, ", "),
                     fmt::join(verdict.block, ", "), what());
}

}  // namespace tt::ptx
