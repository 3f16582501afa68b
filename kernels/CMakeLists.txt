file(GLOB cpu_files CONFIGURE_DEPENDS cpu/*.cpp)
file(GLOB cuda_families CONFIGURE_DEPENDS cuda/*/*.cu)
file(GLOB_RECURSE user_files CONFIGURE_DEPENDS user/*.cpp)
file(GLOB cuda_user_files CONFIGURE_DEPENDS cuda/user/*.cpp)
texeltap_module(kernels
  SOURCES backend.cpp bound_launch.cpp filter_info.cpp launch.cpp pass.cpp sheet.cpp ${cpu_files}
          expression/expression.cpp expression/filter.cpp ${user_files}
  WITH_CUDA cuda/backend.cpp cuda/callers_stream.cpp cuda/fetch_check.cu cuda/launcher.cpp cuda/library_calls.cpp
            cuda/module.cpp cuda/nvjitlink.cpp cuda/nvrtc.cpp cuda/select.cpp
            ${cuda_user_files} ${cuda_families}
  WITHOUT_CUDA cuda/absent.cpp
  USES tt_core)

file(GLOB filters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} filters/*/*.hpp)
list(JOIN filters "\"\n#include \"" filters)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/kernels/every_filter.hpp CONTENT "#include \"${filters}\"\n")
target_include_directories(tt_kernels PUBLIC ${PROJECT_BINARY_DIR}/generated)

# What a kernel file includes to be built by nvcc.
file(GLOB sdk_sources CONFIGURE_DEPENDS sdk/*.hpp *.hpp ../core/*.hpp ../core/*/*.hpp)
set(installed ${PROJECT_BINARY_DIR}/include/texeltap)
set(amalgamate ${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake)
add_custom_command(OUTPUT ${installed}/kernel.hpp DEPENDS ${sdk_sources} ${amalgamate}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFROM=kernels/sdk/before.hpp -DTO=${installed}/kernel.hpp -P ${amalgamate})
add_custom_target(kernel-header ALL DEPENDS ${installed}/kernel.hpp)
configure_file(sdk/vectors.hpp ${installed}/vectors.hpp COPYONLY)

target_link_libraries(tt_kernels PRIVATE OpenMP::OpenMP_CXX kissfft ${CMAKE_DL_LIBS})
set_source_files_properties(cuda/nvjitlink.cpp cuda/nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
  TEXELTAP_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR})
# Each kernel's file uses the same few names, and is mostly its own code.
set_source_files_properties(${cpu_files} ${cuda_families} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Clamping is vectorised only if comparisons need not trap.
set_source_files_properties(cpu/rows.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
