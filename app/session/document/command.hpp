// What the UI can ask of the session: an edit of the document, or something with an effect outside it.
#pragma once

#include <cstdint>

#include "app/session/document/edit.hpp"
#include "engine/sweep.hpp"

namespace tt {

struct SaveJob;

/// What a path is wanted for.
struct PathUse {
  enum class Kind : std::uint8_t {
    open_picture,
    open_folder,
    open_input,
    open_reference,
    open_reference_folder,
    open_overlay,
    find_file,
    load_preset,
    open_workspace,
    save_preset,
    save_workspace,
    save_result,
    export_stack,
    new_kernel
  };
  Kind kind = Kind::open_picture;
  std::string stage;                    ///< With `key`, the parameter that `open_input` is for.
  std::string key;                      ///< For `find_file`, the path at which the file is not.
  std::shared_ptr<SaveJob> job;         ///< The save that waits for this path, once it has begun.
  std::pair<SourceName, Role> overlay;  ///< For `open_overlay`, the source that it goes on, and what it is.

  bool wants_folder() const { return kind == Kind::open_folder || kind == Kind::open_reference_folder; }
  bool saves() const { return kind >= Kind::save_preset; }
  bool saves_document() const { return saves() && kind != Kind::new_kernel; }

  const char* title() const {
    constexpr std::array titles{"Open a picture",
                                "Open a folder",
                                "Choose a file",
                                "Choose a reference",
                                "Choose a folder of references",
                                "Choose an overlay",
                                "Find the missing file",
                                "Load a preset",
                                "Open a workspace",
                                "Save the preset",
                                "Save the workspace",
                                "Save the result",
                                "Export as CUDA",
                                "Write a new kernel"};
    return titles.at(static_cast<int>(kind));
  }

  const char* suggested_name() const {
    if (!saves()) return "";
    if (kind == Kind::new_kernel) return "mine.cu";
    if (kind == Kind::export_stack) return "look.cu";
    if (kind == Kind::save_workspace) return "workspace.texeltap";
    return kind == Kind::save_preset ? "preset.json" : "result.png";
  }
};

struct DialogAnswer {
  Path path;               ///< Empty if the user cancelled.
  bool confirmed = false;  ///< The file exists, and the dialog has asked whether to replace it.
};

enum class Shot : std::uint8_t { result, view, overlaid_view, window, workspace };

namespace request {

// clang-format off
struct AskForPath { PathUse use; };
/// With `confirmed`, the desktop's dialog has asked whether to replace the file.
struct UsePath { PathUse use; Path path; bool confirmed = false; };
/// Answers `Status::replacement`.
struct AnswerReplace { enum class Answer : std::uint8_t { replace, rename, cancel } answer; };
/// Cancels the saves and screenshots that wait for a result.
struct CancelSaves {};
/// Files, folders and patterns. They become recent ones.
struct Open { std::vector<SourceName> sources; };
/// A preset, or a screenshot that holds one, restores its stack, and a colour table or a kernel file becomes a stage.
/// Workspaces and all others are opened. A kernel file that has been uploaded waits for the user's consent.
struct Drop { std::vector<Path> paths; bool uploaded = false; };
struct Screenshot { Shot shot; };
/// To 0, it also resets the scene and simulations.
struct Seek { double time; };
/// Pauses, and goes one frame on or back.
struct StepFrame { int direction; };
/// Pauses, and goes to a place on the timeline of what programs have sent: 0 is the newest.
struct SeekReceived { int age; };
/// Sets a control of a program, which is known by `share::Program::id`.
struct SetControl { std::uint64_t program; std::string name; double value; };
/// Lets the programs go on that wait in `pause`.
struct Continue {};
/// Starts or stops.
struct Record {};
/// Fills `Status::captures`.
struct ListCaptures {};
/// Fills `Status::folder`.
struct ListFolder { Path folder; };
/// Shows the first stage that holds NaN or infinity.
struct FindNan {};
/// Keeps what is displayed, to compare with.
struct PinSnapshot {};
/// With no axes, it cancels the one that is running.
struct RunSweep { std::vector<SweepAxis> axes; std::optional<Figure> aim; };
/// Scores every open file as the active pane is compared. With no figure, it cancels that.
struct ScoreSources { std::optional<Figure> figure; };
/// A sweep of one point: it runs a copy of the stack guarded and, if that is clean, times it without the guard.
struct TimeUnguarded {};
/// Gives the stack the values of one of the last sweep's points.
struct TakePoint { SweepPoint point; };
/// Answers the offer of a document that was left behind.
struct Recover { bool restore; };
/// Lets kernel files be compiled and run, for as long as this window is open.
struct AllowKernels { std::vector<std::string> files; };
/// The same for capturing screens, windows and cameras.
struct AllowCapture { std::vector<std::string> sources; };
struct ClearLog {};
struct Quit {};
// clang-format on

}  // namespace request

using Command =
    std::variant<Edit, request::AskForPath, request::UsePath, request::AnswerReplace, request::CancelSaves,
                 request::Open, request::Drop, request::Screenshot, request::Seek, request::StepFrame,
                 request::SeekReceived, request::SetControl, request::Continue, request::Record, request::ListCaptures,
                 request::ListFolder, request::FindNan, request::PinSnapshot, request::RunSweep, request::ScoreSources,
                 request::TimeUnguarded, request::TakePoint, request::Recover, request::AllowKernels,
                 request::AllowCapture, request::ClearLog, request::Quit>;

}  // namespace tt
