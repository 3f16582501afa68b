texeltap_module(app
  SOURCES command_line.cpp figure_text.cpp input_files.cpp watchdog.cpp
          cli/apply.cpp cli/arguments.cpp cli/clip.cpp cli/compare.cpp cli/doctor.cpp cli/exact_comparison.cpp cli/explain.cpp cli/figures.cpp cli/filters.cpp
          cli/flags.cpp cli/headless_runner.cpp cli/info.cpp cli/interrupt.cpp cli/kernels.cpp
          cli/output_conflicts.cpp cli/outputs.cpp cli/progress.cpp cli/sweep.cpp
          viewer/canvas.cpp viewer/dialog.cpp viewer/display_colours.cpp viewer/document.cpp viewer/document_json.cpp viewer/dump_survey.cpp
          viewer/evaluator.cpp viewer/file_requests.cpp viewer/frame_texture.cpp viewer/inbox.cpp viewer/inspector.cpp
          viewer/kernel_files.cpp viewer/kernel_host.cpp viewer/kernel_log.cpp viewer/orders.cpp viewer/pictures.cpp
          viewer/playback.cpp viewer/recording.cpp viewer/recovery.cpp viewer/replacement.cpp viewer/restart.cpp
          viewer/save_job.cpp viewer/saver.cpp viewer/scene.cpp viewer/settings.cpp viewer/shader.cpp viewer/shot_reader.cpp
          viewer/shots.cpp viewer/start.cpp viewer/sweeper.cpp viewer/tasks.cpp viewer/termination.cpp viewer/value_reader.cpp
          viewer/viewer.cpp viewer/window.cpp viewer/worker.cpp
          ui/actions.cpp ui/compare_tool.cpp ui/display_controls.cpp ui/fields.cpp ui/gui.cpp ui/inspect_tool.cpp
          ui/kernel_panels.cpp ui/layout.cpp ui/layout_controls.cpp ui/menu_bar.cpp ui/notices.cpp ui/overlays.cpp
          ui/param_controls.cpp ui/path_prompt.cpp ui/picture_panel.cpp ui/plot.cpp ui/profile_tool.cpp
          ui/replace_prompt.cpp ui/search_lists.cpp ui/shortcut_sheet.cpp ui/sources_panel.cpp ui/stack_panel.cpp
          ui/status_bar.cpp ui/theme.cpp ui/timeline.cpp ui/tools.cpp ui/tune_tool.cpp ui/vectors.cpp ui/widgets.cpp
  USES tt_share tt_preset_file CLI11::CLI11 imgui::imgui glfw Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
target_compile_definitions(tt_app PRIVATE GLFW_INCLUDE_NONE TEXELTAP_VERSION="${PROJECT_VERSION}")

add_executable(texeltap main.cpp)
target_link_libraries(texeltap PRIVATE tt_app)
