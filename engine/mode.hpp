#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/backend.hpp"

namespace tt {

enum class Mode : std::uint8_t { cuda_interop, cuda_copy, cpu };

inline constexpr std::array<std::string_view, 3> mode_names{"cuda-interop", "cuda-copy", "cpu"};

constexpr std::string_view name_of(Mode mode) { return mode_names.at(static_cast<int>(mode)); }

struct ModeChoice {
  Mode mode = Mode::cpu;
  std::optional<SetupError> fallback;  ///< Why a better mode is unavailable.

  /// Returns a message with the mode, the cause of the fallback and its remedy. Empty if there was no fallback.
  std::string notice() const;
};

/// Returns the best mode that works. If a mode is `asked` for, returns that mode or throws an `Error`. `probe_interop`
/// is called at most once, and only if its result matters.
ModeChoice choose_mode(std::optional<Mode> asked, const CudaStatus& cuda,
                       const std::function<std::optional<SetupError>()>& probe_interop);

std::unique_ptr<Backend> make_backend(Mode mode);

}  // namespace tt
