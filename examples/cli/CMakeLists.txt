# The paper's study files become string literals, so that the installed program needs no files.
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/studies/paper/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${studies})
set(entries "")
foreach(study IN LISTS studies)
    cmake_path(GET study STEM LAST_ONLY name)
    file(READ ${study} contents)
    string(APPEND entries "{\"${name}\", R\"toml(${contents})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/paper_studies.inc CONTENT "@entries@" @ONLY)

# Everything but main(), for the tests and benchmarks to link as well.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(popout_cli STATIC ${sources})
target_include_directories(popout_cli PUBLIC ${PROJECT_SOURCE_DIR}/examples
                                      PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(popout_cli PUBLIC popout_settings tomlplusplus::tomlplusplus libcsv libnlopt)
target_precompile_headers(popout_cli PRIVATE ${popout_precompiled})
popout_batch(popout_cli)

add_executable(popout_program main.cpp)
set_target_properties(popout_program PROPERTIES OUTPUT_NAME popout)
target_link_libraries(popout_program PRIVATE popout_cli CLI11::CLI11)
# main.cpp only reads the command line, and CLI11 is slow to optimise.
target_compile_options(popout_program PRIVATE $<$<CONFIG:Release>:-O1>)
