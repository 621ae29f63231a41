# Each short example is built, and run as a test.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE popout_settings)
    target_compile_options(example_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    if(first_example)
        target_precompile_headers(example_${name} REUSE_FROM ${first_example})
    else()
        target_precompile_headers(example_${name} PRIVATE ${popout_precompiled})
        set(first_example example_${name})
    endif()
    add_test(NAME example/${name} COMMAND example_${name})
endforeach()

add_test(NAME docs/code COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
         -P ${PROJECT_SOURCE_DIR}/cmake/CheckDocs.cmake)

if(POPOUT_BUILD_PROGRAM)
    add_test(NAME program/figures COMMAND popout_program figures --out figures)
    set_tests_properties(program/figures PROPERTIES COST 20)
endif()
