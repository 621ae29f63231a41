# Each short example is built, and run as a test.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    popout_add_checked(example_${name} ${source})
    add_test(NAME example/${name} COMMAND example_${name})
endforeach()

add_test(NAME docs/code COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
         -P ${PROJECT_SOURCE_DIR}/cmake/CheckDocs.cmake)

if(POPOUT_BUILD_PROGRAM)
    add_test(NAME program/figures COMMAND popout_program figures --out figures)
    set_tests_properties(program/figures PROPERTIES COST 20)
endif()
