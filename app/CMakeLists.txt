texeltap_module(app
  SOURCES preset_file.cpp
          cli/apply.cpp cli/arguments.cpp cli/doctor.cpp cli/filters.cpp cli/headless_runner.cpp cli/info.cpp
          cli/clip.cpp cli/interrupt.cpp cli/outputs.cpp cli/progress.cpp
          viewer/canvas.cpp viewer/dialog.cpp viewer/document.cpp viewer/evaluator.cpp viewer/file_requests.cpp
          viewer/frame_texture.cpp viewer/pictures.cpp viewer/saver.cpp viewer/scene.cpp viewer/settings.cpp
          viewer/orders.cpp viewer/playback.cpp viewer/recording.cpp viewer/shader.cpp viewer/tasks.cpp viewer/viewer.cpp viewer/window.cpp viewer/worker.cpp
          ui/actions.cpp ui/add_filter.cpp ui/gui.cpp ui/layout.cpp ui/menu_bar.cpp ui/notices.cpp
          ui/param_controls.cpp ui/path_prompt.cpp ui/picture_panel.cpp ui/sources_panel.cpp ui/stack_panel.cpp
          ui/status_bar.cpp ui/timeline.cpp ui/vectors.cpp ui/theme.cpp ui/widgets.cpp
  USES tt_engine tt_media CLI11::CLI11 PkgConfig::imgui glfw Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
target_compile_definitions(tt_app PRIVATE GLFW_INCLUDE_NONE TEXELTAP_VERSION="${PROJECT_VERSION}")

add_executable(texeltap main.cpp)
target_link_libraries(texeltap PRIVATE tt_app)
