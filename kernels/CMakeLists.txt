texeltap_module(kernels
  SOURCES backend.cpp filter_info.cpp pass.cpp
          cpu/backend.cpp cpu/blur.cpp cpu/pointwise.cpp cpu/rows.cpp cpu/shared.cpp
  WITH_CUDA cuda/backend.cpp cuda/blur_floats.cu cuda/blur_tensor.cu cuda/pointwise.cu cuda/shared.cu cuda/sobel.cu
  WITHOUT_CUDA cuda/absent.cpp
  USES tt_core)
target_link_libraries(tt_kernels PRIVATE OpenMP::OpenMP_CXX)
