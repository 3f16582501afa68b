texeltap_module(kernels
  SOURCES backend.cpp filter_info.cpp pass.cpp
          cpu/backend.cpp cpu/blur.cpp cpu/measures.cpp cpu/median.cpp cpu/pointwise.cpp cpu/rows.cpp
          cpu/reference.cpp cpu/tiles.cpp cpu/user.cpp cpu/whole_image.cpp cpu/window_fold.cpp
          user/compiler.cpp user/program.cpp user/running.cpp user/source.cpp user/user_filter.cpp user/user_plan.cpp
  WITH_CUDA cuda/backend.cpp cuda/windows/bilateral.cu cuda/blur/blur_floats.cu cuda/blur/blur_tensor.cu cuda/blur/box_bytes.cu
            cuda/whole_image/canny.cu cuda/windows/convolve.cu cuda/measures/histogram.cu cuda/blur/reduce_enlarge.cu cuda/geometry/remap.cu
            cuda/rank/median_networks.cu cuda/rank/median_ranks.cu cuda/windows/nlm.cu cuda/rank/pick_bytes.cu cuda/pixelwise/pointwise.cu
            cuda/pixelwise/reference.cu cuda/windows/sobel.cu cuda/measures/reduction.cu cuda/whole_image/equalize.cu cuda/windows/window_fold.cu cuda/geometry/resample.cu
            cuda/measures/fetch.cu cuda/fetch_check.cu cuda/measures/difference.cu cuda/windows/narrow_bytes.cu cuda/pixelwise/unpack.cu
            cuda/module.cpp cuda/nvrtc.cpp cuda/user.cpp
  WITHOUT_CUDA cuda/absent.cpp
  USES tt_core)

file(GLOB filters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} filters/*/*.hpp)
list(JOIN filters "\"\n#include \"" filters)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/kernels/every_filter.hpp CONTENT "#include \"${filters}\"\n")
target_include_directories(tt_kernels PUBLIC ${PROJECT_BINARY_DIR}/generated)

target_link_libraries(tt_kernels PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
set_source_files_properties(cuda/nvrtc.cpp PROPERTIES COMPILE_DEFINITIONS
  "TEXELTAP_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR};TEXELTAP_CUDA_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\"")
# Each kernel's file uses the same few names, and is mostly its own code.
file(GLOB kernel_files cpu/*.cpp cuda/*.cu cuda/*/*.cu)
set_source_files_properties(${kernel_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Clamping is vectorised only if comparisons need not trap.
set_source_files_properties(cpu/rows.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
