#include "app/session/document/document_json.hpp"
#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

using WorkspaceFiles = SessionTest;
TT_IN_BOTH_MODES(WorkspaceFiles);

TEST_P(WorkspaceFiles, ASavedOneLooksTheSameAfterItsFolderHasMoved) {
  const std::string first = file("old/a.png", random_frame({40, 30}, 1));
  open({first, file("old/b.png", random_frame({20, 20}, 2))}, {"sobel"});
  execute(edit::AddOverlay{first, {Role::heatmap, file("old/heat.png", random_frame({4, 3, {Sample::u8, 1}}))}});
  execute(edit::Tile{});
  execute(edit::AddPane{{.source = 1, .image = "source"}});
  execute(edit::SetDisplay{{.channel = 1, .palette = 3}});
  execute(edit::SetView{id_of(2), View{}.placed(30, {0.3, 0.6})});
  const Frame before = host().screen();
  save(PathUse::Kind::save_workspace, "old/w.texeltap");

  open_demo();
  std::filesystem::rename(folder / "old", folder / "new");
  session().execute(request::Drop{{folder / "new/w.texeltap"}});
  settle([&] { return document().panes.size() == 3; });
  EXPECT_EQ(max_difference(host().screen(), before), 0);
  EXPECT_EQ(host().errors, "");
}

// As the first release wrote it.
TEST_P(WorkspaceFiles, ARecoveryFileOfVersion1OpensWhole) {
  const std::string picture = file("a.png", random_frame({40, 30}));
  std::filesystem::create_directories(state_folder() / "recovery");
  write_file(state_folder() / "recovery/1-1.json", fmt::format(R"({{
    "version": 1, "sources": ["sample:", "{0}", "show:x"], "current": 1,
    "preset": {{"version": 1, "stages": [{{"name": "invert", "filter": "invert"}}, {{"name": "sobel", "filter": "sobel"}}]}},
    "inspection": {{"tool": "Compare", "image": "invert", "other": "reference", "logarithmic_bins": true,
      "stop_on_nan": false, "probes": [[3, 4]], "region": [1, 2, 10, 12], "line": [0, 0, 5, 6], "reference": "{0}"}},
    "playing": false, "loop": false, "speed": 0.5,
    "view": {{"fit": 0.0, "zoom": 8.0, "x": 0.25, "y": 0.75, "versus": 1.0, "gain": 3.0, "wipe_at": 0.2, "vectors": 2.0,
      "vector_range": 7.0, "channel": 2.0, "stops": 1.5, "low": -1.0, "high": 2.0, "automatic": 0.0, "palette": 1.0,
      "marks": 0.0}}}})",
                                                               picture));
  open_demo();
  execute(request::Recover{true});
  const Document& restored = document();
  EXPECT_EQ(restored.sources.size(), 3);
  EXPECT_EQ(restored.source().name.text, picture);
  EXPECT_EQ(restored.preset.stack, parse_stack({"invert", "sobel"}));
  EXPECT_EQ(restored.inspection,
            (Inspection{Tool::compare, Region{1, 2, 10, 11}, Line{{0, 0}, {5, 6}}, {{3, 4}}, true}));
  EXPECT_EQ(restored.pane(), (Pane{restored.pane().id, 1, "invert", "reference", picture,
                                   View{false, 8, {0.25, 0.75}, Versus::wipe, 3, 0.2, Vectors::arrows, 7}}));
  EXPECT_EQ(std::tuple(restored.playing, restored.loop, restored.speed), std::tuple(false, false, 0.5));
  for (const Source& source : restored.sources) {
    EXPECT_EQ(source.display, (Display{2, 1.5, Display::Range::fixed, -1, 2, 1, false}));
    EXPECT_TRUE(source.filtered);
  }
  EXPECT_EQ(host().errors + session().status().error, "");
}

TEST_P(WorkspaceFiles, OneThatNamesAScreenAsksBeforeItCaptures) {
  write_file(folder / "w.texeltap", R"({"version": 2, "sources": [{"source": "screen:"}], "panes": [{"source": 0}]})");
  open_demo();
  session().execute(request::Drop{{folder / "w.texeltap"}});
  settle([&] { return !session().status().unallowed_captures.empty(); });
  EXPECT_THAT(session().status().unallowed_captures, testing::ElementsAre("screen:"));
}

TEST(WorkspaceFile, ABadOneIsRefusedWithItsCause) {
  const TemporaryFolder folder;
  const auto load = [&](const std::string& text) {
    write_file(folder / "w.texeltap", text);
    return load_workspace(folder / "w.texeltap");
  };
  const std::string start = R"({"version": 2, "sources": [{"source": "sample:"}], "panes": )";
  EXPECT_EQ(load("\xEF\xBB\xBF" + start + "[{\"source\": 0}]\r\n}\r\n").panes.size(), 1);
  EXPECT_REFUSED(load(start + "[{\"source\": 1}]}"), Error, "w.texeltap: it has no source number 1");
  EXPECT_REFUSED(load(start + "[]}"), Error, "no pane number 0");
  EXPECT_REFUSED(load(start + std::string(100'000, '[')), Error, "nests over");
  EXPECT_REFUSED(load(R"({"version": 3, "sources": []})"), Error, "version 3");
  EXPECT_REFUSED(load(R"({"version": 1, "stages": []})"), Error, "not a workspace");
}

}  // namespace
}  // namespace tt::test
