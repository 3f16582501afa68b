add_executable(texeltap-bench bare_frame.cu cases.cpp compile_times.cpp frame_case.cpp growth.cpp guard_case.cpp inspect_case.cpp
               kernel_case.cpp main.cpp reload_case.cpp scan.cpp show_case.cpp timing.cpp video_case.cpp workspace_cases.cpp)
target_link_libraries(texeltap-bench PRIVATE tt_support tt_app texeltap::show PkgConfig::ffmpeg)

# NPP is only ever the benchmark's peer. Its wheel has no unversioned library names.
set(places HINTS ${CUDAToolkit_LIBRARY_DIR} ${CUDAToolkit_INCLUDE_DIRS} ${TEXELTAP_TOOLKIT} PATH_SUFFIXES include lib)
find_path(TEXELTAP_NPP_INCLUDE npp.h ${places})
if(TEXELTAP_NPP_INCLUDE)
  target_sources(texeltap-bench PRIVATE npp_peers.cpp)
  target_include_directories(texeltap-bench SYSTEM PRIVATE ${TEXELTAP_NPP_INCLUDE})
  foreach(part nppc nppial nppicc nppif nppig nppim nppist)
    find_library(TEXELTAP_${part} NAMES ${part} lib${part}.so.13 ${places} REQUIRED)
    target_link_libraries(texeltap-bench PRIVATE ${TEXELTAP_${part}})
  endforeach()
else()
  target_sources(texeltap-bench PRIVATE npp_absent.cpp)
endif()
