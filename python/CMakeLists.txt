find_package(nanobind CONFIG REQUIRED HINTS ${PROJECT_SOURCE_DIR}/.toolkit/nanobind/cmake)

if(TEXELTAP_PORTABLE) # With nanobind's core in a wheel of its own, one module serves every Python from 3.10 on.
  nanobind_add_module(_native NB_SUPPRESS_WARNINGS BACKEND_MODULE nanobind_backend native.cpp)
else()
  nanobind_add_module(_native NB_SUPPRESS_WARNINGS native.cpp)
  set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endif()
target_link_libraries(_native PRIVATE tt_options texeltap::show texeltap::texeltap)
# A RUNPATH would hide the interpreter's own RPATH, by which conda's Python finds the newer libstdc++ that PyTorch needs.
target_link_options(_native PRIVATE LINKER:--disable-new-dtags)

# The build folder's python/ can be imported from, and a wheel has the whole installed tree inside its package.
set(package ${CMAKE_CURRENT_BINARY_DIR}/texeltap)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
foreach(file __init__.py _arrays.py _controls.py _serve.py _show.py _stack.py _toolkit.py)
  configure_file(texeltap/${file} ${package}/${file} COPYONLY)
endforeach()
if(SKBUILD)
  install(TARGETS _native DESTINATION .)
endif()
