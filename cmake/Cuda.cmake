# Finds nvcc and chooses what it compiles for.
set(TEXELTAP_TOOLKIT ${PROJECT_SOURCE_DIR}/.toolkit/nvidia/cu13) # Where ./run puts NVIDIA's wheels.

if(NOT TEXELTAP_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(TEXELTAP_NVCC nvcc HINTS ${TEXELTAP_TOOLKIT}/bin PATHS /usr/local/cuda/bin)
  if(NOT TEXELTAP_NVCC)
    message(FATAL_ERROR "nvcc was not found. ./run fetches it; -DTEXELTAP_CUDA=OFF builds without CUDA.")
  endif()
  set(CMAKE_CUDA_COMPILER ${TEXELTAP_NVCC} CACHE FILEPATH "")
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE gpus ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${gpus}")
  list(TRANSFORM gpus REPLACE "\\." "")
  list(FILTER gpus INCLUDE REGEX "^(75|[89].|...)$")
  list(REMOVE_DUPLICATES gpus)
  if(NOT gpus)
    set(gpus 90-real 75-virtual)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${gpus}" CACHE STRING "")
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.1) # Earlier ones limit a kernel's arguments to 4 KiB.
  message(FATAL_ERROR "nvcc 12.1 or later is needed, and ${CMAKE_CUDA_COMPILER} is ${CMAKE_CUDA_COMPILER_VERSION}. "
                      "./run fetches a newer one; -DTEXELTAP_CUDA=OFF builds without CUDA.")
endif()

# CMake before 3.25.2 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static) # The program must start where there is no driver.
find_package(CUDAToolkit REQUIRED)

# Without nvJPEG's header, libjpeg writes every JPEG. A wheel that ./run has fetched serves only its own major version.
set(TEXELTAP_CUDA_LIBRARY_PATH ${CUDAToolkit_LIBRARY_DIR}) # Where libraries that are loaded on first use are looked for.
if(CUDAToolkit_VERSION_MAJOR EQUAL 13)
  set(wheel_headers ${TEXELTAP_TOOLKIT}/include)
  string(APPEND TEXELTAP_CUDA_LIBRARY_PATH :${TEXELTAP_TOOLKIT}/lib)
endif()
if(TEXELTAP_PORTABLE)
  set(TEXELTAP_CUDA_LIBRARY_PATH "") # On other machines, anyone might own these folders.
endif()
find_path(TEXELTAP_NVJPEG_INCLUDE nvjpeg.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${wheel_headers})
