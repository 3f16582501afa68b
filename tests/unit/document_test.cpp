#include "app/session/document/edit.hpp"

#include "tests/support/expect.hpp"

namespace tt::test {
namespace {

using namespace edit;

Document after(std::initializer_list<Edit> edits) {
  Document document = Document::of({SourceSpec::parse("sample:")});
  for (const Edit& edit : edits) apply_edit(document, edit);
  return document;
}

OpenSources open(const char* source) { return {{SourceSpec::parse(source)}}; }

TEST(Document, EditsChangeTheStackAndUndoTakesEachBack) {
  Document document =
      after({AddStage{"gaussian"}, AddStage{"multiply"}, TypeValue{"gaussian", "sigma", "7"},
             DuplicateStage{"gaussian"}, ResetStage{"gaussian"}, MoveStage{"multiply", 0}, AddStage{"invert"},
             RemoveStage{"invert"}, SetFrom{"gaussian2", "source"}, Bypass{"gaussian", true}});
  Stack expected = parse_stack({"multiply:with=source", "gaussian", "gaussian:sigma=7,from=source"});
  expected.stages[1].bypassed = true;
  EXPECT_EQ(document.preset.stack, expected);

  ASSERT_EQ(document.undo.size(), 10);
  for (int i = 0; i < 11; ++i) apply_edit(document, Undo{});
  EXPECT_EQ(document.preset, Preset{});
  for (int i = 0; i < 11; ++i) apply_edit(document, Redo{});
  EXPECT_EQ(document.preset.stack, expected);
}

TEST(Document, ADragIsOneStep) {
  const auto drag = [](double value, int gesture) { return SetValue{"exposure", "stops", value, gesture}; };
  const Document document = after({AddStage{"exposure"}, drag(1, 1), drag(2, 1), drag(3, 2), drag(4, 2), Undo{}});
  EXPECT_EQ(document.preset.stack, parse_stack({"exposure:stops=2"}));
  EXPECT_EQ(document.undo.size(), 2);
}

TEST(Document, ARefusedEditChangesNothing) {
  Document document = after({AddStage{"swizzle"}, AddStage{"gaussian"}});
  const Preset before = document.preset;
  EXPECT_REFUSED(apply_edit(document, TypeValue{"gaussian", "sigma", "nan"}), UsageError, "finite");
  EXPECT_REFUSED(apply_edit(document, TypeValue{"swizzle", "order", "xyz"}), UsageError, "one to four");
  EXPECT_REFUSED(apply_edit(document, RemoveStage{"gone"}), Error, "no longer");
  EXPECT_EQ(document.preset, before);
  EXPECT_EQ(document.undo.size(), 2);
}

TEST(Document, ASourceThatAStageUsesBecomesOneNamedInput) {
  const auto use = [](const char* source) { return UseSource{"multiply", "with", source}; };
  const Document document = after({AddStage{"multiply"}, use("a.png"), use("b.png"), use("a.png")});
  EXPECT_EQ(document.preset, (Preset{parse_stack({"multiply:with=input"}), {{"input", "a.png"}, {"input2", "b.png"}}}));
}

TEST(Document, ClosingASourceKeepsTheCurrentOneIfItCan) {
  EXPECT_EQ(after({open("a"), open("b"), open("a"), CloseSource{0}}).source().name.text, "a");
  EXPECT_EQ(after({open("a"), CloseSource{1}, CloseSource{0}}).source().name.text, "sample:");
}

TEST(View, ZoomKeepsWhatIsUnderThePointer) {
  const Size picture{1000, 500};
  const Size panel{800, 600};
  const View fitted = View{}.resolved(picture, panel);
  EXPECT_EQ(fitted.zoom, 0.8);
  EXPECT_EQ(fitted.origin(picture, panel), (Point{0, 100}));
  // The picture's (750, 125) is at the panel's (600, 200).
  EXPECT_EQ(fitted.zoomed(4, {200, -100}, picture).origin(picture, panel), (Point{600 - 4 * 750, 200 - 4 * 125}));
}

}  // namespace
}  // namespace tt::test
