# Finds what the chosen parts need, and names everything that is lacking in one message.

set(lacking "")

# xsimd's version file rejects every other major version, so versions are checked after finding.
macro(popout_find package minimum purpose)
    find_package(${package} CONFIG QUIET GLOBAL)
    if(NOT ${package}_FOUND)
        string(APPEND lacking "  ${package} ${minimum} or later, for ${purpose}\n")
    elseif(${package}_VERSION AND ${package}_VERSION VERSION_LESS ${minimum})
        string(APPEND lacking
               "  ${package} ${minimum} or later (found ${${package}_VERSION}), for ${purpose}\n")
    endif()
endmacro()

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
    string(APPEND lacking "  g++ 12 or clang 16, or later (found ${CMAKE_CXX_COMPILER_ID} "
                          "${CMAKE_CXX_COMPILER_VERSION})\n")
endif()

find_package(Threads REQUIRED)
if(NOT TARGET xtensor)
    popout_find(xtensor 0.24.3 "the library")
endif()
if(NOT TARGET xsimd)
    popout_find(xsimd 8.1 "the library")
endif()

if(POPOUT_BUILD_PROGRAM)
    set(purpose "the program (POPOUT_BUILD_PROGRAM)")
    popout_find(CLI11 2.1 "${purpose}")
    popout_find(tomlplusplus 3.3 "${purpose}")
    foreach(library IN ITEMS csv nlopt)
        find_path(POPOUT_${library}_INCLUDE_DIR ${library}.h)
        find_library(POPOUT_${library}_LIBRARY ${library})
        if(POPOUT_${library}_INCLUDE_DIR AND POPOUT_${library}_LIBRARY)
            add_library(lib${library} UNKNOWN IMPORTED)
            set_target_properties(lib${library} PROPERTIES
                IMPORTED_LOCATION ${POPOUT_${library}_LIBRARY}
                INTERFACE_INCLUDE_DIRECTORIES ${POPOUT_${library}_INCLUDE_DIR})
        else()
            string(APPEND lacking "  lib${library} with ${library}.h, for ${purpose}\n")
        endif()
    endforeach()
endif()
if(POPOUT_BUILD_TESTS)
    popout_find(doctest 2.4 "the tests (POPOUT_BUILD_TESTS)")
endif()
if(POPOUT_BUILD_BENCHMARKS)
    popout_find(benchmark 1.7 "the benchmarks (POPOUT_BUILD_BENCHMARKS)")
endif()

if(lacking)
    message(FATAL_ERROR "popout lacks:\n${lacking}"
                        "Install these, add their prefix to CMAKE_PREFIX_PATH, or turn off the "
                        "option in brackets.")
endif()
