// The table of modules in docs/architecture.md, held against every #include.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "core/param.hpp"
#include "core/platform/files.hpp"

namespace tt::test {
namespace {

/// The folder that owns an include: one of ours, or the name of a library that only some may use.
std::string owner_of(std::string_view include) {
  if (include.starts_with('"')) return split(include, "\"/").at(0);
  if (include.find("imgui") != std::string_view::npos || include.starts_with("<GLFW")) return "window";
  for (const char* gl : {"<glad/", "<EGL/", "<GL/", "<cuda_gl_"}) {
    if (include.starts_with(gl)) return "gl";
  }
  return "";
}

std::vector<std::string> forbidden_includes(const std::string& module, const std::string& text) {
  static const std::map<std::string, std::set<std::string>> may_use{
      {"core", {}},
      {"kernels", {"core"}},
      {"interop", {"core", "gl"}},
      {"media", {"core"}},
      {"engine", {"core", "kernels", "interop"}},
      {"library", {"core", "kernels", "interop", "media", "engine", "texeltap"}},
      {"include", {"texeltap", "window"}},
      {"app", {"core", "kernels", "interop", "media", "engine", "library", "gl", "window"}}};
  std::vector<std::string> found;
  for (const std::string& line : split(text, "\n")) {
    const auto words = split(line, " ");
    if (words.size() < 2 || words[0] != "#include") continue;
    const std::string owner = owner_of(words[1]);
    if (!owner.empty() && owner != module && !may_use.at(module).contains(owner)) found.push_back(words[1]);
  }
  return found;
}

TEST(Modules, IncludeOnlyWhatTheTableAllows) {
  for (const char* module : {"core", "kernels", "interop", "media", "engine", "library", "include", "app"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(TEXELTAP_SOURCE_DIR) / module)) {
      if (!entry.is_regular_file()) continue;
      EXPECT_THAT(forbidden_includes(module, read_file(entry.path())), testing::IsEmpty()) << entry.path();
    }
  }
}

/// The application's folders, of which each may include those before it. Those before the UI have no window system or
/// toolkit.
constexpr std::array<std::string_view, 14> app_layers{"app/common/",
                                                      "app/session/document/",
                                                      "app/session/render/",
                                                      "app/session/sources/",
                                                      "app/session/evaluation/",
                                                      "app/session/output/",
                                                      "app/session/",
                                                      "app/web/stream/",
                                                      "app/web/server/",
                                                      "app/ui/",
                                                      "app/host/",
                                                      "app/desktop/",
                                                      "app/web/",
                                                      "app/"};

std::vector<std::string> includes_of_later_layers(std::string_view file, const std::string& text) {
  const auto layer_of = [](std::string_view path) {
    return std::ranges::find_if(app_layers, [&](std::string_view layer) { return path.starts_with(layer); });
  };
  std::vector<std::string> found;
  for (const std::string& line : split(text, "\n")) {
    const auto words = split(line, " ");
    if (words.size() < 2 || words[0] != "#include") continue;
    const std::string_view needs = owner_of(words[1]) == "window" ? "app/ui/" : std::string_view(words[1]).substr(1);
    if (needs.starts_with("app/") && layer_of(needs) > layer_of(file)) found.push_back(words[1]);
  }
  return found;
}

TEST(Modules, TheApplicationsFoldersDependOneWay) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(TEXELTAP_SOURCE_DIR) / "app")) {
    if (!entry.is_regular_file()) continue;
    const std::string file = entry.path().lexically_relative(TEXELTAP_SOURCE_DIR).string();
    EXPECT_THAT(includes_of_later_layers(file, read_file(entry.path())), testing::IsEmpty()) << file;
  }
  EXPECT_EQ(
      includes_of_later_layers("app/session/render/a.cpp",
                               "#include <imgui.h>\n#include \"app/session/host.hpp\"\n#include \"app/common/a.hpp\"")
          .size(),
      2);
}

TEST(Modules, TheCheckSeesEachKindOfBreach) {
  const std::string text =
      "#include \"media/png.hpp\"\n#include \"../app/x.hpp\"\n#include <imgui.h>\n#include <glad/gl.h>\n#include "
      "\"core/a.hpp\"";
  EXPECT_EQ(forbidden_includes("engine", text).size(), 4);
}

}  // namespace
}  // namespace tt::test
