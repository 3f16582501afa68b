texeltap_module(kernels
  SOURCES backend.cpp filter_info.cpp pass.cpp
          cpu/backend.cpp cpu/blur.cpp cpu/measures.cpp cpu/median.cpp cpu/pointwise.cpp cpu/rows.cpp
          cpu/shared.cpp cpu/tiles.cpp cpu/user.cpp cpu/whole_image.cpp cpu/window_fold.cpp
          rtc/compiler.cpp rtc/program.cpp rtc/running.cpp rtc/source.cpp rtc/user_filter.cpp rtc/user_plan.cpp
  WITH_CUDA cuda/backend.cpp cuda/bilateral.cu cuda/blur_floats.cu cuda/blur_tensor.cu cuda/box_bytes.cu
            cuda/canny.cu cuda/convolve.cu cuda/histogram.cu cuda/reduce_enlarge.cu cuda/remap.cu
            cuda/median_networks.cu cuda/median_ranks.cu cuda/nlm.cu cuda/pick_bytes.cu cuda/pointwise.cu
            cuda/shared.cu cuda/sobel.cu cuda/tally.cu cuda/equalize.cu cuda/window_fold.cu cuda/resample.cu
            cuda/fetch.cu cuda/fetch_check.cu cuda/gaps.cu cuda/narrow_bytes.cu cuda/unpack.cu
            cuda/module.cpp cuda/nvrtc.cpp cuda/user.cpp
  WITHOUT_CUDA cuda/absent.cpp
  USES tt_core)

file(GLOB filters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} filters/*.hpp)
list(JOIN filters "\"\n#include \"" filters)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/kernels/every_filter.hpp CONTENT "#include \"${filters}\"\n")
target_include_directories(tt_kernels PUBLIC ${PROJECT_BINARY_DIR}/generated)

target_link_libraries(tt_kernels PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
set_source_files_properties(cuda/nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
  "TEXELTAP_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR};TEXELTAP_CUDA_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\"")
# Each kernel's file uses the same few names, and is mostly its own code.
file(GLOB kernel_files cpu/*.cpp cuda/*.cu)
set_source_files_properties(${kernel_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Clamping is vectorised only if comparisons need not trap.
set_source_files_properties(cpu/rows.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
