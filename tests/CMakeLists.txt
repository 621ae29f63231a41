add_library(popout_test_main OBJECT main.cpp)
target_link_libraries(popout_test_main PUBLIC doctest::doctest)
target_compile_options(popout_test_main PRIVATE -O0)

add_custom_target(popout_suites)
function(popout_add_suite name)
    popout_add_checked(popout_${name}_tests ${ARGN})
    target_link_libraries(popout_${name}_tests PRIVATE popout_test_main)
    target_include_directories(popout_${name}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(popout_${name}_tests PRIVATE ${popout_paths}
                               DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
    popout_batch(popout_${name}_tests)
    add_dependencies(popout_suites popout_${name}_tests)
    add_test(NAME ${name} COMMAND popout_${name}_tests)
    set_tests_properties(${name} PROPERTIES COST 10 LABELS suite)
endfunction()

file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER library_tests EXCLUDE REGEX "^(main\\.cpp|(cli|compile_fail|fuzz|integration)/)")
popout_add_suite(library ${library_tests})

if(POPOUT_BUILD_PROGRAM)
    file(GLOB_RECURSE program_tests CONFIGURE_DEPENDS cli/*.cpp)
    popout_add_suite(cli ${program_tests})
    target_link_libraries(popout_cli_tests PRIVATE popout_cli)
    target_compile_definitions(popout_cli_tests PRIVATE
                               POPOUT_PROGRAM="$<TARGET_FILE:popout_program>")
    add_dependencies(popout_cli_tests popout_program)
endif()

file(GLOB mistakes CONFIGURE_DEPENDS compile_fail/*.cpp)
foreach(source IN LISTS mistakes)
    cmake_path(GET source STEM name)
    add_test(NAME compile_fail/${name} COMMAND ${CMAKE_COMMAND}
             -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source}
             "-DINCLUDES=$<TARGET_PROPERTY:popout_library_tests,INCLUDE_DIRECTORIES>"
             "-DIMPLICIT=${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}"
             -P ${PROJECT_SOURCE_DIR}/cmake/ExpectCompileError.cmake)
endforeach()
