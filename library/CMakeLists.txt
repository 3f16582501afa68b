texeltap_module(preset_file SOURCES preset_file.cpp USES tt_engine tt_media)
texeltap_module(describer SOURCES describer.cpp USES tt_share)
target_include_directories(tt_describer PUBLIC ${PROJECT_SOURCE_DIR}/include)

# The views' own headers are public under our own folder, namespace and prefix, so that they take no name from a user.
foreach(header cuda/typed_views pixels/colour pixels/format pixels/rgba pixels/texel portable)
  set(source ${PROJECT_SOURCE_DIR}/core/${header}.hpp)
  file(READ ${source} text)
  string(REPLACE "#include \"core/" "#include \"texeltap/core/" text "${text}")
  string(REPLACE "namespace tt" "namespace texeltap::detail" text "${text}")
  string(REPLACE "TT_" "TEXELTAP_DETAIL_" text "${text}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/texeltap/core/${header}.hpp CONTENT "@text@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()

# Only the names in include/ are exported, so nothing inside meets a user's own CUDA runtime, GL loader or fmt.
function(texeltap_library target name)
  add_library(${target} SHARED ${ARGN})
  add_library(texeltap::${name} ALIAS ${target})
  target_link_libraries(${target} PRIVATE tt_describer)
  target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                      LINKER:--no-undefined LINKER:--as-needed LINKER:-z,nodelete)
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

texeltap_library(texeltap-show show show.cpp)
target_compile_definitions(texeltap-show PRIVATE TEXELTAP_BIN_FROM_LIB="${bin_from_lib}")

texeltap_library(texeltap-library texeltap processor.cpp stack.cpp)
target_link_libraries(texeltap-library PRIVATE tt_preset_file)
set_target_properties(texeltap-library PROPERTIES OUTPUT_NAME texeltap)
