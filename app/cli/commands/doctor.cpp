#include <nlohmann/json.hpp>

#include "app/cli/commands/commands.hpp"
#include "app/desktop/window.hpp"
#include "core/error.hpp"
#include "engine/self_test.hpp"
#include "interop/gl.hpp"
#include "interop/headless_context.hpp"
#include "interop/mapping.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

/// The context that the window would get or, with no display, the one that `apply` would.
struct AnyContext {
  AnyContext() {
    try {
      window = std::make_unique<Window>(Size{64, 64}, false);
      kind = "window";
      return;
    } catch (const Error& error) {
      kind = fmt::format("headless EGL, as {}", error.what());
    }
    try {
      headless = std::make_unique<HeadlessContext>();
    } catch (const Error& error) {
      kind = fmt::format("none: {}", error.what());
    }
  }

  bool exists() const { return window || headless; }

  std::unique_ptr<Window> window;
  std::unique_ptr<HeadlessContext> headless;
  std::string kind;
};

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json nvrtc_finding() try {
  const std::string version = rtc::nvrtc_version();
  return {{"version", version}, {"summary", fmt::format("{}: kernels are generated for each stack", version)}};
} catch (const Error& error) {
  return {{"version", nullptr},
          {"summary", fmt::format("none, so only the precompiled kernels run: {}", error.what())}};
}

/// A driver may start CUDA and still be unable to run this build's kernels, as when they were built for another GPU.
CudaStatus with_kernel_tried(CudaStatus cuda) {
  if (!cuda.usable) return cuda;
  try {
    const std::array inputs{NamedFrame{std::string(source_name), SourceSpec::parse("pattern:noise:8x8").load().frame}};
    const auto first_pixel = [&](Mode mode) {
      return *Processor(make_backend(mode)).process(parse_stack({"invert"}), inputs).view().row<std::uint32_t>(0);
    };
    if (first_pixel(Mode::cuda_copy) != first_pixel(Mode::cpu)) throw Error("it gave a wrong result");
  } catch (const Error& error) {
    cuda.usable = false;
    cuda.setup_error = {fmt::format("a test kernel failed on {}: {}", cuda.device, error.what()),
                        "delete build/ and start ./run on this machine, or update the driver"};
  }
  return cuda;
}

Json self_test(const Json& findings) try {
  constexpr unsigned long long fetches = 1'000'000'000;
  if (findings["mode"] != name_of(Mode::cuda_interop)) throw Error("it needs the cuda-interop mode");
  const cuda::FetchCounts counts = run_self_test(fetches);
  const bool passed = counts.fetches >= fetches && counts.wrong_fetches == 0 && counts.wrong_reads == 0;
  return {{"passed", passed},
          {"fetches", counts.fetches},
          {"wrong_fetches", counts.wrong_fetches},
          {"wrong_reads", counts.wrong_reads},
          {"summary", fmt::format("{}: of {} pixels, {} were wrong through a texture and {} through a pointer",
                                  passed ? "passed" : "FAILED; try another driver, or --mode cuda-copy", counts.fetches,
                                  counts.wrong_fetches, counts.wrong_reads)}};
} catch (const Error& error) {
  return {{"passed", false}, {"summary", fmt::format("did not run: {}", error.what())}};
}

void print_findings(const Json& findings) {
  constexpr std::array labels{"texeltap", "GL context", "GL renderer", "GL version", "CUDA device", "Driver",
                              "NVRTC",    "Mode",       "Why",         "Remedy",     "Self-test"};
  for (std::size_t i = 0; const Json& finding : findings) {
    const std::string_view label = labels.at(i++);
    const Json& value = finding.is_object() ? finding["summary"] : finding;
    if (!value.is_null() || label != "Remedy")
      fmt::print("{:13}{}\n", label, value.is_null() ? "none" : value.get<std::string>());
  }
}

}  // namespace

int run_doctor(const Arguments& arguments) {
  const AnyContext context;
  const CudaStatus cuda = with_kernel_tried(probe_cuda());
  Json findings{
      {"version", TEXELTAP_VERSION},
      {"gl_context", context.kind},
      {"gl_renderer", context.exists() ? Json(gl_renderer()) : Json()},
      {"gl_version", context.exists() ? Json(gl_version()) : Json()},
      {"cuda_device", cuda.device.empty() ? Json() : Json(fmt::format("{} (sm_{})", cuda.device, cuda.capability))},
      {"driver", text_or_null(cuda.driver)},
      {"nvrtc", nvrtc_finding()},
      {"mode", nullptr},
      {"reason", arguments.mode ? "it was asked for" : "CUDA ran a kernel, and registered and mapped GL's objects"},
      {"remedy", nullptr}};
  try {
    const ModeChoice choice = choose_mode(arguments.mode, cuda, [&] {
      return context.exists() ? probe_interop()
                              : SetupError{"there is no OpenGL context", "install a GPU driver with EGL"};
    });
    findings["mode"] = name_of(choice.mode);
    if (choice.fallback) findings.update({{"reason", choice.fallback->cause}, {"remedy", choice.fallback->remedy}});
  } catch (const Error& error) {
    findings["reason"] = error.what();
  }
  if (arguments.self_test) findings["self_test"] = self_test(findings);
  arguments.json ? fmt::print("{}\n", findings.dump(2)) : print_findings(findings);
  return findings["mode"].is_null() || (arguments.self_test && findings["self_test"]["passed"] == false) ? 1 : 0;
}

}  // namespace tt
