# The installed tree, which can be moved, and the Debian package made from it.
include(CMakePackageConfigHelpers)

install(TARGETS texeltap)
install(TARGETS texeltap-video DESTINATION ${CMAKE_INSTALL_LIBDIR}/texeltap)
install(FILES LICENSE assets/CREDITS.md assets/OpenSans-LICENSE.txt TYPE DOC)
if(TEXELTAP_PORTABLE) # auditwheel finds only the libraries that are linked.
  foreach(soname IN LISTS late_sonames)
    install(PROGRAMS ${late_file_${soname}} DESTINATION ${CMAKE_INSTALL_LIBDIR} RENAME ${soname})
  endforeach()
endif()
if(SKBUILD)
  install(TARGETS texeltap-show texeltap-library LIBRARY NAMELINK_SKIP) # A wheel would hold each link as a second copy.
  return()
endif()

install(TARGETS texeltap-show texeltap-library EXPORT texeltap INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(EXPORT texeltap NAMESPACE texeltap:: FILE texeltap-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/texeltap)
write_basic_package_version_file(texeltap-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/texeltap-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/texeltap)
install(FILES packaging/texeltap.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/texeltap.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The texeltap project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "See, tune, compare and time CUDA image filters, live")
set(CPACK_PACKAGE_DESCRIPTION "A viewer, a command line and libraries. Without an NVIDIA driver, the filters run on the CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1") # They are opened at run time.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, zenity")
list(JOIN late_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
