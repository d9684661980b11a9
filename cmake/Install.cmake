# What cmake --install and the .deb hold.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/texsim")

install(TARGETS texsim)
install(PROGRAMS sim/texsim_export.py DESTINATION "${CMAKE_INSTALL_DATADIR}/texsim")
install(DIRECTORY traces DESTINATION "${CMAKE_INSTALL_DATADIR}/texsim")
install(FILES sim/completion.bash RENAME texsim
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT texsim.1 DEPENDS texsim cmake/ManPage.cmake VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -DPROGRAM=$<TARGET_FILE:texsim> -DOUTPUT=texsim.1
                             -DVERSION=${PROJECT_VERSION} -P "${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake")
  add_custom_target(man_page ALL DEPENDS texsim.1)
  install(FILES "${PROJECT_BINARY_DIR}/texsim.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

install(TARGETS texsim_shared texsim_static EXPORT texsim INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/texsim TYPE INCLUDE)
install(EXPORT texsim NAMESPACE texsim:: FILE texsimConfig.cmake DESTINATION "${package_directory}")
# Later versions only add, so a project that asks for a version can take any newer one.
write_basic_package_version_file(texsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/texsimConfigVersion.cmake" DESTINATION "${package_directory}")

# The paths are relative to the file itself, so that they hold under any --prefix.
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN TEXSIM_SYSTEM_LIBRARIES " -l" pc_private_libraries)
configure_file(cmake/texsim.pc.in texsim.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/texsim.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The texsim authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Replays camera paths against a game's asset table, and reports texture memory,\nbandwidth and blur. Includes the C library and its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "renderdoc, bash-completion")
include(CPack)
