// The commands that the UI sends to the session: document edits, and requests with effects outside the document.
#pragma once

#include <cstdint>

#include "app/session/document/edit.hpp"
#include "engine/sweep.hpp"

namespace tt {

struct SaveJob;

/// The purpose for which the user is asked to choose a path.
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
  std::string stage;             ///< For `open_input`, the stage whose parameter `key` is being set.
  std::string key;               ///< The parameter's name for `open_input`, or the missing file's path for `find_file`.
  std::shared_ptr<SaveJob> job;  ///< The save job that is waiting for this path, once the save has begun.
  std::pair<SourceName, Role> overlay;  ///< For `open_overlay`, the source to draw over and the kind of overlay.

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
/// Supplies the chosen path. `confirmed` means that the desktop's file dialog has already asked about overwriting.
struct UsePath { PathUse use; Path path; bool confirmed = false; };
/// Answers the overwrite prompt in `Status::replacement`.
struct AnswerReplace { enum class Answer : std::uint8_t { replace, rename, cancel } answer; };
/// Cancels the saves and screenshots that wait for a result.
struct CancelSaves {};
/// Opens files, folders and patterns, and adds them to the list of recent files.
struct Open { std::vector<SourceName> sources; };
/// Handles dropped files. A preset, or a screenshot with an embedded preset, restores its stack. A colour lookup table
/// or a kernel file becomes a stage. Workspaces and all other files are opened. An uploaded kernel file needs the
/// user's consent before it runs.
struct Drop { std::vector<Path> paths; bool uploaded = false; };
struct Screenshot { Shot shot; };
/// Seeks to a playback time. Seeking to 0 also resets the scene and simulations.
struct Seek { double time; };
/// Pauses playback and steps one frame forwards or backwards.
struct StepFrame { int direction; };
/// Pauses and seeks on the timeline of frames received from other programs. An `age` of 0 is the newest frame.
struct SeekReceived { int age; };
/// Sets a control of a connected program, which is identified by its `share::Program::id`.
struct SetControl { std::uint64_t program; std::string name; double value; };
/// Resumes the connected programs that are blocked in `pause`.
struct Continue {};
/// Starts or stops recording a video.
struct Record {};
/// Fills `Status::captures`.
struct ListCaptures {};
/// Fills `Status::folder`.
struct ListFolder { Path folder; };
/// Finds and shows the first stage whose output contains NaN or infinity.
struct FindNan {};
/// Keeps the displayed image as a snapshot to compare against.
struct PinSnapshot {};
/// Starts a parameter sweep. With no axes, it cancels the running sweep instead.
struct RunSweep { std::vector<SweepAxis> axes; std::optional<Metric> aim; };
/// Scores every open file, using the active pane's comparison. With no `metric`, it cancels scoring instead.
struct ScoreSources { std::optional<Metric> metric; };
/// Runs a one-point sweep: it runs a copy of the stack with the kernel guard on and, if the guard finds no error, times
/// it with the guard off.
struct TimeUnguarded {};
/// Applies the parameter values of one point of the last sweep to the stack.
struct TakePoint { SweepPoint point; };
/// Accepts or declines the offer to restore a document from a window that did not close properly.
struct Recover { bool restore; };
/// Allows these kernel files to be compiled and run for as long as this window is open.
struct AllowKernels { std::vector<std::string> files; };
/// Allows these screens, windows and cameras to be captured for as long as this window is open.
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
