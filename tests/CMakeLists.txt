find_package(GTest REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

# Debian's packages of single OpenCV modules come without its CMake files.
find_path(TEXELTAP_OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${TEXELTAP_OPENCV_INCLUDE})
foreach(part core imgproc imgcodecs)
  find_library(TEXELTAP_OPENCV_${part} opencv_${part} REQUIRED)
  target_link_libraries(opencv INTERFACE ${TEXELTAP_OPENCV_${part}})
endforeach()

function(texeltap_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE tt_support GTest::gmock GTest::gtest_main)
  # Test bodies are long and run once, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

add_library(keep-loaded MODULE support/keep_loaded.cpp)
target_compile_options(keep-loaded PRIVATE -fno-sanitize=all) # It is loaded into the compiler and FFmpeg too.
target_link_options(keep-loaded PRIVATE -fno-sanitize=all)

# Only the unit tests and the CPU benchmark link OpenCV, so that the others can be copied to a machine with a GPU.
texeltap_tests(texeltap-unit-tests unit/core_test.cpp unit/document_test.cpp unit/media/media_test.cpp unit/modules_test.cpp
               unit/filters/neighbourhood_test.cpp unit/plan_test.cpp unit/filters/pointwise_test.cpp unit/stack_test.cpp
               unit/filters/geometry_test.cpp unit/filters/property_test.cpp unit/filters/tone_test.cpp unit/filters/windows_test.cpp
               unit/media/arrays_test.cpp unit/media/codecs_test.cpp unit/media/corpus_test.cpp unit/media/exr_test.cpp unit/media/tiff_test.cpp
               unit/filters/motion_test.cpp unit/media/video_test.cpp unit/filters/measures_test.cpp unit/media/raw_repair_test.cpp
               unit/code_cache_test.cpp unit/inbox_test.cpp unit/user_kernels_test.cpp unit/frame_stream_test.cpp
               unit/filters/expression_test.cpp unit/media/jpeg_scan_test.cpp fuzz/targets.cpp)
target_link_libraries(texeltap-unit-tests PRIVATE tt_app tt_describer opencv JPEG::JPEG PkgConfig::codecs)
target_compile_definitions(texeltap-unit-tests PRIVATE TEXELTAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           TEXELTAP_GENERATED_DIR="${PROJECT_BINARY_DIR}/generated")

add_executable(texeltap-bench-cpu ${PROJECT_SOURCE_DIR}/bench/cpu_main.cpp)
target_link_libraries(texeltap-bench-cpu PRIVATE tt_support opencv OpenMP::OpenMP_CXX)

texeltap_tests(texeltap-window-tests cli/cli_test.cpp window/driver.cpp window/desktop.cpp window/evaluator_test.cpp
               window/window_test.cpp cli/batch_test.cpp window/folders_test.cpp cli/limits_test.cpp
               window/capture_test.cpp cli/clip_test.cpp window/playback_test.cpp cli/metrics_test.cpp
               window/kernels_test.cpp window/received_test.cpp window/tools_test.cpp window/stress_test.cpp
               cli/overwrite_test.cpp window/saving_test.cpp cli/series_test.cpp window/exact_test.cpp
               window/colour_test.cpp cli/formats_test.cpp cli/metadata_test.cpp)
target_link_libraries(texeltap-window-tests PRIVATE tt_app PkgConfig::codecs PNG::PNG X11::X11)
target_compile_definitions(texeltap-window-tests PRIVATE GLFW_INCLUDE_NONE TEXELTAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(texeltap-window-tests texeltap)
set_source_files_properties(window/desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's names clash.

# They drive a session directly, on a headless context.
texeltap_tests(texeltap-session-tests session/panes_test.cpp session/sheets_test.cpp session/overlays_test.cpp
               session/programs_test.cpp session/workspace_file_test.cpp session/saving_test.cpp session/scores_test.cpp
               session/tuning_test.cpp session/fixture.cpp)
target_link_libraries(texeltap-session-tests PRIVATE tt_session)
target_compile_definitions(texeltap-session-tests PRIVATE TEXELTAP_CUDA=$<BOOL:${TEXELTAP_CUDA}>
                           TEXELTAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(texeltap-soak soak/check.cpp soak/main.cpp soak/usage.cpp soak/random_edits.cpp)
target_link_libraries(texeltap-soak PRIVATE tt_support tt_app)
target_compile_definitions(texeltap-soak PRIVATE GLFW_INCLUDE_NONE)
add_dependencies(texeltap-soak texeltap)
add_test(NAME Soak COMMAND xvfb-run --auto-servernum $<TARGET_FILE:texeltap-soak> --frames 2000)

if(TEXELTAP_CUDA)
  target_sources(texeltap-window-tests PRIVATE cli/explain_test.cpp window/scarce_gpu_test.cpp)
  find_library(TEXELTAP_NVRTC NAMES nvrtc libnvrtc.so.13 HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
  target_sources(texeltap-unit-tests PRIVATE unit/compiler_test.cpp unit/guard_test.cpp unit/nvrtc_test.cpp
                 unit/plain_kernels_test.cpp)
  target_link_libraries(texeltap-unit-tests PRIVATE ${TEXELTAP_NVRTC})
  # NVRTC opens its built-ins by name, and only the older kind of run path serves that.
  target_link_options(texeltap-unit-tests PRIVATE LINKER:--disable-new-dtags)

  texeltap_tests(texeltap-gpu-tests gpu/interop_test.cpp gpu/measures_test.cpp gpu/modes_test.cpp gpu/routes.cu
                 gpu/steady_frame_test.cpp gpu/user_kernels_test.cpp gpu/video_test.cpp gpu/library_test.cpp
                 gpu/adoption_test.cpp gpu/batch_test.cpp gpu/generated_test.cpp gpu/guard_test.cpp gpu/share_test.cpp
                 gpu/jpeg_test.cpp)
  target_link_libraries(texeltap-gpu-tests PRIVATE texeltap::texeltap JPEG::JPEG)
  foreach(function cudaGraphicsMapResources cudaGraphicsUnmapResources cudaMalloc cudaMallocArray cudaEventCreateWithFlags
          cudaCreateSurfaceObject cudaCreateTextureObject cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage
          cudaStreamSynchronize cudaEventSynchronize _Znwm)
    target_link_options(texeltap-gpu-tests PRIVATE LINKER:--wrap=${function})
  endforeach()
endif()

add_test(NAME Install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR} ${CMAKE_CUDA_COMPILER})
if(TEXELTAP_PYTHON)
  set(pytest ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider)
  add_test(NAME Python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/python)
  add_test(NAME Browser COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/browser)
  set(environment PYTHONPATH=set:${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/bench:${PROJECT_SOURCE_DIR}/.toolkit/flip
      PATH=path_list_prepend:${PROJECT_BINARY_DIR} TEXELTAP_JUPYTER=set:${PROJECT_SOURCE_DIR}/.toolkit/jupyter)
  if(TEXELTAP_CUDA)
    list(APPEND environment CUDACXX=set:${CMAKE_CUDA_COMPILER})
  endif()
  set_tests_properties(Python Browser PROPERTIES ENVIRONMENT_MODIFICATION "${environment}")
endif()
