file(GLOB built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/*.jpg
     ${PROJECT_SOURCE_DIR}/assets/presets/*.json ${PROJECT_SOURCE_DIR}/examples/kernels/*.cu)
# What users' kernels are compiled with.
foreach(header core/cuda/typed_views core/format core/param_spec core/portable core/rgba core/texel core/view
               kernels/sdk/border kernels/filter kernels/sdk/reader
               kernels/sdk/after kernels/sdk/before kernels/sdk/description kernels/sdk/user)
  list(APPEND built_in ${PROJECT_SOURCE_DIR}/${header}.hpp)
endforeach()
texeltap_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp ${built_in})

texeltap_module(core
  SOURCES array_layout.cpp error.cpp file_watcher.cpp files.cpp format_table.cpp frame.cpp param.cpp
          raw_layout.cpp subprocess.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  WITH_CUDA cuda/device.cpp cuda/driver.cpp cuda/owners.cpp cuda/trace.cpp
  WITHOUT_CUDA cuda/absent.cpp
  USES fmt::fmt Threads::Threads ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:CUDA::cudart_static>)
