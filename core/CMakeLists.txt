file(GLOB built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/*.jpg
     ${PROJECT_SOURCE_DIR}/assets/presets/*.json ${PROJECT_SOURCE_DIR}/examples/kernels/*.cu
     ${PROJECT_SOURCE_DIR}/app/web/page/*.js ${PROJECT_SOURCE_DIR}/app/web/page/*.css ${PROJECT_SOURCE_DIR}/app/web/page/*.html)
# What users' kernels and generated ones are compiled with, and exports are made of.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/sdk/*.hpp ${PROJECT_SOURCE_DIR}/kernels/filters/*/*.hpp
     ${PROJECT_SOURCE_DIR}/kernels/cuda/*/*.cuh)
foreach(header core/colour.hpp core/colour_transform.hpp core/cuda/typed_views.hpp core/format.hpp core/lut_layout.hpp core/number.hpp core/param_spec.hpp
               core/portable.hpp core/rgba.hpp core/texel.hpp core/view.hpp kernels/filter.hpp kernels/reference.hpp
               kernels/cuda/dispatch.hpp kernels/cuda/generated.cuh kernels/cuda/memory.cuh kernels/cuda/pixels.cuh
               kernels/cuda/set_up.hpp kernels/layout.hpp kernels/planned_part.hpp engine/export/file.cu.in)
  list(APPEND headers ${PROJECT_SOURCE_DIR}/${header})
endforeach()
texeltap_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${built_in} ${headers})

texeltap_module(core
  SOURCES array_layout.cpp code_cache.cpp colour_space.cpp draft.cpp error.cpp exact.cpp file_watcher.cpp files.cpp format_table.cpp frame.cpp param.cpp
          raw_layout.cpp subprocess.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  WITH_CUDA cuda/device.cpp cuda/driver.cpp cuda/owners.cpp cuda/pinned_pool.cpp cuda/toolkit_library.cpp cuda/trace.cpp
  WITHOUT_CUDA cuda/absent.cpp
  USES fmt::fmt PkgConfig::xxhash Threads::Threads ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:CUDA::cudart_static>)
set_source_files_properties(cuda/toolkit_library.cpp PROPERTIES COMPILE_DEFINITIONS
                            "TEXELTAP_CUDA_LIBRARY_PATH=\"${TEXELTAP_CUDA_LIBRARY_PATH}\"")
