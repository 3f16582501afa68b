# The session knows nothing of GLFW or Dear ImGui, so tests and the benchmark link it alone.
file(GLOB_RECURSE session_files CONFIGURE_DEPENDS common/*.cpp session/*.cpp)
texeltap_module(session SOURCES ${session_files} USES tt_share tt_preset_file)

file(GLOB_RECURSE app_files CONFIGURE_DEPENDS cli/*.cpp desktop/*.cpp ui/*.cpp)
texeltap_module(app SOURCES ${app_files}
  USES tt_session CLI11::CLI11 imgui::imgui glfw Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
target_compile_definitions(tt_app PRIVATE GLFW_INCLUDE_NONE TEXELTAP_VERSION="${PROJECT_VERSION}")

add_executable(texeltap main.cpp)
target_link_libraries(texeltap PRIVATE tt_app)
