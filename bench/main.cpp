#include <CLI/CLI.hpp>
#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/cases.hpp"
#include "core/error.hpp"
#include "engine/mode.hpp"
#include "interop/headless_context.hpp"
#include "interop/mapping.hpp"

namespace tt::bench {
namespace {

using Json = nlohmann::ordered_json;

std::vector<Case> cases_named(const std::vector<std::string>& names) {
  const std::vector<Case> all = all_cases();
  std::vector<std::string> known(all.size());
  std::ranges::transform(all, known.begin(), &Case::name);
  std::vector<Case> chosen;
  for (const std::string& name : names.empty() ? known : names) {
    const auto found = std::ranges::find(all, name, &Case::name);
    if (found == all.end()) throw UsageError("unknown case '{}'; {}", name, suggest(name, known));
    chosen.push_back(*found);
  }
  return chosen;
}

std::string verdict(const Target& target, const Result& result) {
  const auto say = [&](double reached, const char* unit, bool met) {
    return fmt::format("{:.2f} {} (target {}): {}", reached, unit, target.value, met ? "met" : "MISSED");
  };
  if (target.unit == Target::Unit::copies)
    return say(result.us / result.copy_us, "times memcpy", result.us <= target.value * result.copy_us);
  if (target.unit == Target::Unit::copies_of_result) {
    return say(result.us / result.result_copy_us, "times memcpy of the result",
               result.us <= target.value * result.result_copy_us);
  }
  if (target.unit == Target::Unit::microseconds) return say(result.us, "microseconds", result.us <= target.value);
  if (result.peer.empty()) return "no peer: ./run bench fetches NPP";
  if (target.unit == Target::Unit::microseconds_over_peer)
    return say(result.us - result.peer_us, "microseconds more", result.us - result.peer_us <= target.value);
  const double ratio = result.us / result.peer_us;
  if (target.unit == Target::Unit::times_peer) return say(ratio, "times the peer", ratio <= target.value);
  return say(1 / ratio, "times faster", 1 / ratio >= target.value);
}

Json to_json(const Case& which, const Result& result, const std::string& device) {
  const bool peer = !result.peer.empty();
  Json row{{"case", which.name},
           {"us", result.us},
           {"peer", peer ? Json(result.peer) : Json()},
           {"peer_us", peer ? Json(result.peer_us) : Json()},
           {"copy_us", result.copy_us},
           {"device", device}};
  if (result.p99_us) row["p99_us"] = *result.p99_us;
  if (result.result_copy_us > 0) row["result_copy_us"] = result.result_copy_us;
  return row;
}

void run(const std::vector<Case>& cases, bool as_json) {
  const CudaStatus cuda = probe_cuda();
  choose_mode(Mode::cuda_copy, cuda, probe_interop);
  const HeadlessContext context;
  choose_mode(Mode::cuda_interop, cuda, probe_interop);

  if (!as_json) fmt::print("{}, microseconds\n{:18}{:>9}{:>9}{:>10}\n", cuda.device, "case", "ours", "copy", "peer");
  Json list = Json::array();
  for (const Case& which : cases) {
    const Result result = which.run(which);
    list.push_back(to_json(which, result, cuda.device));
    if (as_json) continue;
    fmt::print("{:18}{:9.1f}{:9.1f}{:>10}  {:21}{}\n", which.name, result.us, result.copy_us,
               result.peer.empty() ? "-" : fmt::format("{:.1f}", result.peer_us), result.peer,
               verdict(which.target, result));
    if (result.p99_us) fmt::print("{:18}{:9.1f}\n", "  99th in 100", *result.p99_us);
    std::fflush(stdout);
  }
  if (as_json) fmt::print("{}\n", list.dump(2));
}

}  // namespace
}  // namespace tt::bench

int main(int argc, char** argv) try {
  CLI::App app("Times texeltap's filters beside NPP and a plain copy.");
  bool as_json = false;
  bool scan = false;
  std::vector<std::string> names;
  app.add_flag("--scan", scan, "Time filters over sizes and formats; CASE is then a filter's name");
  bool growth = false;
  app.add_flag("--growth", growth, "The same over numbers of pixels, with memory")->excludes("--scan");
  bool compile = false;
  app.add_flag("--compile", compile, "Time how long each case waits for its generated kernels");
  bool link = false;
  app.add_flag("--link", link)->group("");
  bool viewer = false;
  app.add_flag("--viewer", viewer)->group("");
  app.add_flag("--json", as_json, "Print the results as JSON");
  app.add_flag("!--precompiled", tt::bench::generates_kernels, "Generate no kernels, as where NVRTC is missing");
  app.add_option("CASE", names, "The cases to run; by default all");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (viewer) tt::bench::draw_received_pictures();
  if (link) {
    tt::bench::print_time_to_link(tt::bench::cases_named(names).at(0));
  } else if (compile) {
    tt::bench::print_compile_times(tt::bench::cases_named(names));
  } else if (scan || growth) {
    scan ? tt::bench::scan(names) : tt::bench::growth(names);
  } else {
    tt::bench::run(tt::bench::cases_named(names), as_json);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "texeltap-bench: %s\n", error.what());
  return dynamic_cast<const tt::UsageError*>(&error) != nullptr ? 2 : 1;
}
