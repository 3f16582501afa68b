find_package(nanobind CONFIG REQUIRED HINTS ${PROJECT_SOURCE_DIR}/.toolkit/nanobind/cmake)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS native.cpp)
target_link_libraries(_native PRIVATE tt_options texeltap::show texeltap::texeltap)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# The build folder's python/ can be imported from, and a wheel has the whole installed tree inside its package.
set(package ${CMAKE_CURRENT_BINARY_DIR}/texeltap)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
foreach(file __init__.py _arrays.py _controls.py _serve.py _show.py _stack.py)
  configure_file(texeltap/${file} ${package}/${file} COPYONLY)
endforeach()
if(SKBUILD)
  install(TARGETS _native DESTINATION .)
endif()
