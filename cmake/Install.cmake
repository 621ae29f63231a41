# The headers, the CMake and pkg-config descriptions of them, the program, and packages of it all.

include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/popout)
install(DIRECTORY include/popout TYPE INCLUDE)
install(TARGETS popout EXPORT popoutTargets)
install(EXPORT popoutTargets NAMESPACE popout:: DESTINATION ${config_dir})
write_basic_package_version_file(popoutConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/popoutConfig.cmake ${PROJECT_BINARY_DIR}/popoutConfigVersion.cmake
        DESTINATION ${config_dir})

# Relative to the .pc file, so that an unpacked archive works wherever it is put.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/popout.pc.in popout.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/popout.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
install(FILES LICENSE CHANGELOG.md CITATION.cff TYPE DOC)

set(CPACK_DEBIAN_PACKAGE_DEPENDS "libxtensor-dev (>= 0.24.3), libxsimd-dev (>= 8.1)")
if(POPOUT_BUILD_PROGRAM)
    install(TARGETS popout_program)
    install(DIRECTORY examples/studies DESTINATION ${CMAKE_INSTALL_DATADIR}/popout OPTIONAL)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", gnuplot-nox | gnuplot")
else()
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    find_program(POPOUT_DPKG dpkg)
    if(POPOUT_DPKG)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The popout authors")
    set(CPACK_PACKAGE_DESCRIPTION "A header-only C++20 library, and a program that simulates and fits.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.cache/" "^${PROJECT_SOURCE_DIR}/(build|out)/")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
