#include "kernels/user/plain/footprint.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/user/ptx/origins.hpp"

namespace tt::rtc {
namespace {

/// The nth memory lies in the middle of the (n + 1)th stretch of this length.
constexpr long long memory_spacing = 1LL << 44;

long long trial_address(std::size_t memory) {
  return static_cast<long long>(memory + 1) * memory_spacing + memory_spacing / 2;
}

void note_use(Uses& uses, const ptx::Access& access) {
  using enum ptx::Use;
  uses.reads = uses.reads || (access.use != write && access.use != surface_write);
  uses.stores = uses.stores || (!access.atomic && (access.use == write || access.use == surface_write));
  uses.atomic = uses.atomic || access.atomic;
  if (access.has_handle())
    uses.handle = access.use == texture ? PlainMemory::Kind::texture : PlainMemory::Kind::surface;
  if (access.use > texture) uses.surface_bytes = std::max(uses.surface_bytes, access.width);
}

bool is_write(const ptx::TracedAccess& traced) {
  return traced.access.use == ptx::Use::write || traced.access.use == ptx::Use::surface_write;
}

}  // namespace

std::map<std::pair<int, int>, Uses> uses_of_parameters(const ptx::Module& module, const ptx::Function& entry) {
  std::map<std::pair<int, int>, Uses> all;
  const ptx::Origins origins(module, entry);
  for (const ptx::Statement& statement : entry.body) {
    for (const ptx::Access& access : ptx::known_accesses_of(statement)) {
      for (const ptx::Origin& origin : origins.of(access.base)) {
        const auto parameter = std::ranges::find(entry.parameters, origin.symbol, &ptx::Variable::name);
        if (origin.loaded_at) note_use(all[{parameter - entry.parameters.begin(), *origin.loaded_at}], access);
      }
    }
  }
  return all;
}

TrialLaunch::TrialLaunch(const ptx::Function& entry, const PlainKernel& kernel, std::vector<double> sliders)
    : entry_(entry), kernel_(kernel), sliders_(std::move(sliders)) {
  const auto [across, down, deep] = kernel.block;
  const ptx::Thread::Index grid{across >= 8 ? 127 : 997, down >= 8 ? 113 : 811, 3};
  width = kernel.fixed_size[0].second > 0 ? kernel.fixed_size[0].second : across * grid[0];
  height = kernel.fixed_size[1].second > 0 ? kernel.fixed_size[1].second : down * grid[1];
  // Far enough from the corner for a stencil's clamping not to matter, and near enough for a flat index to stay in the
  // first row.
  thread_ = {{across > 4 ? 2 : 0, down > 4 ? 2 : 0, 0}, {3, 3, 0}, {across, down, deep}, grid};
}

ptx::Trace TrialLaunch::run(const ptx::Thread& thread) const {
  KernelArguments arguments = kernel_.blank;
  for (std::size_t i = 0; i < kernel_.scalars.size(); ++i) {
    const PlainScalar& scalar = kernel_.scalars[i];
    const std::array<long long, 11> sizes{
        0, width, height, width, height, width * height, width * height * channels, channels, pitch_of(i)};
    arguments.put_number(scalar.at, scalar.number,
                         scalar.role == ScalarRole::slider
                             ? sliders_.at(i)
                             : static_cast<double>(sizes.at(static_cast<int>(scalar.role))));
  }
  for (std::size_t i = 0; i < kernel_.memories.size(); ++i) {
    if (kernel_.memories[i].kind != PlainMemory::Kind::array)
      arguments.put_address(kernel_.memories[i].at, trial_address(i));
  }
  for (std::size_t i = 0; i < entry_.parameters.size(); ++i)
    arguments.constants[entry_.parameters[i].name] = arguments.parameters[i];
  return ptx::trace(entry_, arguments.constants, thread);
}

std::vector<std::optional<long long>> TrialLaunch::offsets_in(const ptx::Trace& trace, std::size_t memory) const {
  std::vector<std::optional<long long>> offsets;
  for (const auto& [access, address, coordinates] : trace.accesses) {
    std::optional<long long>& offset = offsets.emplace_back();
    if (!address || *address / memory_spacing != static_cast<long long>(memory) + 1) continue;
    if (!access.has_handle()) offset = *address - trial_address(memory);
    if (coordinates && access.use != ptx::Use::texture)
      offset = (*coordinates)[1] * width * access.width + (*coordinates)[0];
  }
  return offsets;
}

std::optional<Footprint> TrialLaunch::footprint(std::size_t memory) const {
  const ptx::Trace trace = run(thread_);
  const std::vector<std::optional<long long>> here = offsets_in(trace, memory);
  std::vector<Footprint> all(here.size());
  for (int step = 0; step < 6; ++step) {
    ptx::Thread next = thread_;
    ++(step < 3 ? next.thread : next.block).at(step % 3);
    const std::vector<std::optional<long long>> there = offsets_in(run(next), memory);
    for (std::size_t i = 0; i < here.size(); ++i)
      (step < 3 ? all[i].thread_step : all[i].block_step).at(step % 3) =
          there[i].value_or(here[i].value_or(0)) - here[i].value_or(0);
  }
  const auto rank = [&](std::size_t i) {
    const auto moves = [](const ptx::Thread::Index& step) { return 3 - std::ranges::count(step, 0); };
    return std::tuple(here[i].has_value(), is_write(trace.accesses[i]),
                      moves(all[i].block_step) + moves(all[i].thread_step));
  };
  std::size_t best = 0;
  for (std::size_t i = 0; i < here.size(); ++i) best = rank(i) > rank(best) ? i : best;
  if (here.empty() || !here[best]) return std::nullopt;
  Footprint& found = all[best];
  found.offset = here[best].value_or(0);
  for (const std::optional<long long>& offset : here)
    found.neighbours.push_back(offset.value_or(found.offset) - found.offset);
  return found;
}

bool TrialLaunch::skips_last_pixel() const {
  ptx::Thread last = thread_;
  last.block[0] = (width * height - 1) / thread_.block_size[0];
  last.thread[0] = (width * height - 1) % thread_.block_size[0];
  return run(last).first_branch != run(thread_).first_branch;
}

}  // namespace tt::rtc
