#include "tests/soak/check.hpp"

#include <algorithm>

#include "app/common/command_line.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"

namespace tt::soak {
namespace {

constexpr const char* saved_name = "check.npy";

/// On a GPU, what is cached or inspected decides which kernel runs, and a threshold can turn their last bits into a
/// whole step. A stale or misplaced image changes far more than this share of the pixels.
constexpr double share_that_may_differ = 0.01;

double share_differing(const Frame& a, const Frame& b, float tolerance) {
  if (!a.desc.stored_like(b.desc)) return 1;
  const auto same = [&](float u, float v) {
    return u == v || std::abs(u - v) <= tolerance * std::max(1.0F, std::abs(u)) || (std::isnan(u) && std::isnan(v));
  };
  double count = 0;
  for (int y = 0; y < a.desc.height; ++y) {
    for (int x = 0; x < a.desc.width; ++x) {
      const Rgba p = test::pixel_at(a, x, y);
      const Rgba q = test::pixel_at(b, x, y);
      count += same(p.r, q.r) && same(p.g, q.g) && same(p.b, q.b) && same(p.a, q.a) ? 0 : 1;
    }
  }
  return count / static_cast<double>(a.desc.pixels());
}

}  // namespace

bool Check::suits(const Document& document) {
  const auto varies = [](const auto& input) { return SourceSpec::parse(input.second).is_time_varying(); };
  return !document.source().is_time_varying() && std::ranges::none_of(document.needed_inputs(document.pane()), varies);
}

Check::Check(const Document& document, Mode mode) : about_(command_line(document.source(), document.preset)) {
  try {
    std::vector inputs = test::inputs_of(document.source().load().frame);
    for (const auto& [name, source] : document.needed_inputs(document.pane()))
      inputs.push_back({name, SourceSpec::parse(source).load().frame});
    const Frame made = Processor(make_backend(mode)).process(document.preset.stack, inputs);
    fresh_ = test::decode_image(encode_image(made, FileType::npy).bytes, {{"axes", "hwc"}});
  } catch (const Error& error) {
    error_ = error.what();
  }
  deadline_ = std::chrono::steady_clock::now() + std::chrono::minutes(1);
}

std::vector<Command> Check::commands() const {
  if (!has_picture()) return {};
  return {request::UsePath{{PathUse::Kind::save_result}, saved_name}};
}

bool Check::passed(const Status& status) const {
  if (std::chrono::steady_clock::now() > deadline_)
    throw Error("the window says '{}' and a new processor '{}', for {}", status.error, error_, about_);
  if (!has_picture()) return status.error == error_;
  if (!std::filesystem::exists(saved_name)) return false;
  const Frame saved = test::decode_image(read_file(saved_name), {{"axes", "hwc"}});
  std::filesystem::remove(saved_name);
  const bool exact = status.mode.mode == Mode::cpu;
  const double share = share_differing(saved, fresh_, exact ? 0 : 2 * test::one_level);
  if (share > (exact ? 0 : share_that_may_differ))
    throw Error("{:.3g}% of the window's pixels differ from a new processor's, for {}", 100 * share, about_);
  return true;
}

}  // namespace tt::soak
