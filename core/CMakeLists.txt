set(built_in shaders/* assets/*.jpg assets/*.ttf assets/presets/*.json examples/kernels/*.cu
    app/web/page/*.js app/web/page/*.css app/web/page/*.html
    # What users' kernels and generated ones are compiled with, and exports are made of.
    core/cuda/typed_views.hpp core/param_spec.hpp core/portable.hpp
    core/pixels/colour.hpp core/pixels/colour_transform.hpp core/pixels/format.hpp core/pixels/lut_layout.hpp
    core/pixels/number.hpp core/pixels/rgba.hpp core/pixels/texel.hpp core/pixels/view.hpp
    kernels/filter.hpp kernels/layout.hpp kernels/planned_part.hpp kernels/reference.hpp
    kernels/filters/*/*.hpp kernels/sdk/*.hpp kernels/cuda/*/*.cuh kernels/cuda/dispatch.hpp kernels/cuda/generated.cuh
    kernels/cuda/memory.cuh kernels/cuda/pixels.cuh kernels/cuda/set_up.hpp engine/export/file.cu.in)
list(TRANSFORM built_in PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB built_in CONFIGURE_DEPENDS ${built_in})
texeltap_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${built_in})

file(GLOB core_files CONFIGURE_DEPENDS *.cpp pixels/*.cpp platform/*.cpp)
texeltap_module(core
  SOURCES ${core_files} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  WITH_CUDA cuda/device.cpp cuda/driver.cpp cuda/owners.cpp cuda/pinned_pool.cpp cuda/toolkit.cpp cuda/trace.cpp
  WITHOUT_CUDA cuda/absent.cpp
  USES fmt::fmt PkgConfig::xxhash Threads::Threads ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:CUDA::cudart_static>)
set_source_files_properties(cuda/toolkit.cpp PROPERTIES COMPILE_DEFINITIONS
                            "TEXELTAP_CUDA_LIBRARY_PATH=\"${TEXELTAP_CUDA_LIBRARY_PATH}\"")
