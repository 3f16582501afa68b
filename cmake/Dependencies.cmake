# Everything is the system's. scripts/packages.sh names the Debian packages.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET lcms2 libexif libtiff-4>=4.5 libwebp libwebpdemux libwebpmux
                  OpenEXR>=3.1 stb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
set_property(TARGET PkgConfig::xxhash PROPERTY INTERFACE_LINK_LIBRARIES "") # Its header has all of it.

# Its C++ header has all of it.
find_path(TEXELTAP_KISSFFT_INCLUDE kissfft/kissfft.hh REQUIRED)
add_library(kissfft INTERFACE)
target_include_directories(kissfft SYSTEM INTERFACE ${TEXELTAP_KISSFFT_INCLUDE})

# These are loaded on first use, so only their headers and the names of their files are taken.
add_library(late_libraries INTERFACE)
foreach(module avif=libavif exempi=exempi-2.0 heif=libheif jxl=libjxl jxl_threads=libjxl_threads raw_r=libraw_r
        websockets=libwebsockets zip=libzip)
  string(REPLACE "=" ";" module ${module})
  list(POP_FRONT module name)
  pkg_check_modules(late_${name} REQUIRED ${module})
  list(GET late_${name}_LINK_LIBRARIES 0 file)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${file} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" soname "${headers}")
  set(soname ${CMAKE_MATCH_1})
  string(REGEX REPLACE "(_r|_threads)?\\.so\\." "" package ${soname})
  file(REAL_PATH ${file} late_file_${soname})
  list(APPEND late_sonames ${soname})
  list(APPEND late_packages ${package})
  list(REMOVE_DUPLICATES late_packages)
  string(TOUPPER ${name} upper)
  target_compile_definitions(late_libraries INTERFACE TEXELTAP_LIB${upper}="${soname}")
  target_include_directories(late_libraries SYSTEM INTERFACE ${late_${name}_INCLUDE_DIRS})
endforeach()

pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
set_property(TARGET PkgConfig::egl PROPERTY INTERFACE_LINK_LIBRARIES "") # It too is loaded on first use.

pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavcodec>=59.37 libavdevice libavformat libavutil libswresample libswscale)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb xcb-composite xcb-randr xcb-shm)

# Debian describes Dear ImGui to pkg-config, and others to CMake.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

# GLAD's loader is generated from the specification that comes with it.
set(TEXELTAP_GLAD_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has GLAD 2")
set(glad ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${TEXELTAP_GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3
          --extensions=GL_ARB_robustness,GL_KHR_robustness --out-path ${glad} c
  COMMENT "Generating the OpenGL loader")
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)
