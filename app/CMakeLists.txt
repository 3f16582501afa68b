# The session knows nothing of GLFW or Dear ImGui, so tests and the benchmark link it alone.
file(GLOB_RECURSE session_files CONFIGURE_DEPENDS common/*.cpp session/*.cpp)
texeltap_module(session SOURCES ${session_files} USES tt_share tt_preset_file)

file(GLOB server_files CONFIGURE_DEPENDS web/server/*.cpp web/stream/*.cpp)
texeltap_module(server SOURCES ${server_files} USES tt_share tt_media nlohmann_json::nlohmann_json)
target_link_libraries(tt_server PRIVATE late_libraries)

file(GLOB app_files CONFIGURE_DEPENDS cli/*.cpp cli/*/*.cpp desktop/*.cpp host/*.cpp ui/*.cpp ui/*/*.cpp web/*.cpp)
texeltap_module(app SOURCES ${app_files}
  USES tt_session tt_server CLI11::CLI11 imgui::imgui glfw ${CMAKE_DL_LIBS})
target_compile_definitions(tt_app PRIVATE GLFW_INCLUDE_NONE TEXELTAP_VERSION="${PROJECT_VERSION}")

add_executable(texeltap main.cpp)
target_link_libraries(texeltap PRIVATE tt_app)
