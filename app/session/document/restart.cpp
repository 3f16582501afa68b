#include "app/session/document/restart.hpp"

#include <fmt/ranges.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "app/session/document/document_json.hpp"
#include "core/error.hpp"
#include "core/platform/subprocess.hpp"

namespace tt {
namespace {

using Json = nlohmann::ordered_json;

/// It holds the number of a file in memory, which needs no room on any disk.
constexpr const char* variable = "TEXELTAP_HANDOVER";

Path path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

Json to_json(const std::optional<Service>& service) {
  if (!service) return nullptr;
  return {service->listener, service->url, service->token, service->loopback_only, service->allowed_hosts};
}

std::optional<Service> service_from_json(const Json& json) {
  if (json.is_null()) return std::nullopt;
  return Service{json.at(0), json.at(1), json.at(2), json.at(3), json.at(4)};
}

Json to_json(const Handover& handover) {
  const auto& [x, y, width, height] = handover.window;
  const Panels& panels = handover.panels;
  return {
      {"document", to_json(handover.document)},
      {"allowed", handover.allowed_kernels},
      {"window", {x, y, width, height}},
      {"panels", {panels.sources_open, panels.stack_open, panels.sources_width, panels.stack_width, panels.tool_share}},
      {"guilty", handover.guilty},
      {"message", handover.message},
      {"service", to_json(handover.service)}};
}

}  // namespace

void blame(Handover& handover, const KernelFault& fault, std::vector<std::string> lost) {
  Document& document = handover.document;
  handover.guilty = real_path(fault.file);
  for (Stage& stage : document.preset.stack.stages) {
    if (!stage.filter->file.empty() && real_path(stage.filter->file) == handover.guilty) stage.bypassed = true;
  }
  if (document.snapshot.owner) lost.emplace_back("the snapshot");
  if (std::ranges::count(document.sources, SourceSpec::Kind::received, &Source::kind) > 0)
    lost.emplace_back("pictures whose sender has ended");
  if (document.source().streams()) lost.emplace_back("the place in the video");
  handover.message = fmt::format("{} {}, so the window has restarted with it bypassed. Tick its stage to run it again.",
                                 fault.file.filename().string(), fault.cause);
  if (!lost.empty()) handover.message += fmt::format(" This could not be kept: {}.", fmt::join(lost, ", "));
}

void restart(const Handover& handover, std::optional<Mode> mode) {
  constexpr int first_other = 3;
  close_range(first_other, ~0U, CLOSE_RANGE_CLOEXEC);  // Not every driver marks its own.
  if (handover.service) fcntl(handover.service->listener, F_SETFD, 0);
  const int descriptor = memfd_create("texeltap-handover", 0);
  if (!(std::ofstream(path_of(descriptor))
        << to_json(handover).dump(-1, ' ', false, Json::error_handler_t::replace) << std::flush))
    throw Error("cannot hand the document over: {}", std::strerror(errno));

  std::vector<std::string> words{"texeltap", "--mode", mode ? std::string(name_of(*mode)) : "auto"};
  std::vector environment{fmt::format("{}={}", variable, descriptor)};
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  sigset_t none{};
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  // By its own name, which the process takes, or else as it was if that file has been replaced.
  std::error_code unreadable;
  for (const Path& program : {std::filesystem::read_symlink("/proc/self/exe", unreadable), Path("/proc/self/exe")})
    execve(program.c_str(), pointers_to(words).data(), pointers_to(environment).data());
  throw Error("cannot restart: {}", std::strerror(errno));
}

std::optional<Handover> take_handover() {
  const char* const number = std::getenv(variable);
  if (number == nullptr) return std::nullopt;
  const auto descriptor = static_cast<int>(parse_count(number).value_or(-1));
  unsetenv(variable);
  const Json json = Json::parse(read_file(path_of(descriptor)));
  close(descriptor);
  const Json& window = json.at("window");
  const Json& panels = json.at("panels");
  const std::optional<Service> service = service_from_json(json.at("service"));
  if (service) fcntl(service->listener, F_SETFD, FD_CLOEXEC);
  return Handover{document_from_json(json.at("document")),
                  json.at("allowed"),
                  {window.at(0), window.at(1), window.at(2), window.at(3)},
                  {panels.at(0), panels.at(1), panels.at(2), panels.at(3), panels.at(4)},
                  json.at("guilty").get<std::string>(),
                  json.at("message"),
                  service};
}

}  // namespace tt
