# How the project's own program, tests and benchmarks are compiled. None of it reaches a consumer.

set(POPOUT_ARCH native CACHE STRING "-march for our own executables; empty for the compiler's own")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(POPOUT_CCACHE ccache)
if(POPOUT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these allowances ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${POPOUT_CCACHE})
endif()

add_library(popout_settings INTERFACE)
target_link_libraries(popout_settings INTERFACE popout::popout)
target_compile_options(popout_settings INTERFACE
    -Wall -Wextra -Wconversion -Wshadow -Wpedantic
    $<$<BOOL:${POPOUT_ARCH}>:-march=${POPOUT_ARCH}>
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 warns about its own std::string and AVX-512 headers once they are inlined. The clang
    # and sanitizer builds still look for the real thing.
    target_compile_options(popout_settings INTERFACE -Wno-restrict -Wno-stringop-overflow
                           -Wno-array-bounds -Wno-uninitialized -Wno-maybe-uninitialized)
endif()

# Other people's headers, which nearly every file includes. Ours change too often to precompile.
set(popout_precompiled
    ${PROJECT_SOURCE_DIR}/include/popout/detail/xtensor.hpp <xsimd/xsimd.hpp> <charconv>
    <filesystem> <fstream> <functional> <map> <mutex> <optional> <span> <sstream> <thread>)

# Tests and examples share their flags, and so one precompiled header.
if(POPOUT_BUILD_TESTS)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(popout_checked OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(popout_checked PUBLIC popout_settings)
    target_compile_options(popout_checked PUBLIC $<$<CONFIG:Release>:-O2>)
    target_precompile_headers(popout_checked PRIVATE ${popout_precompiled})
endif()
function(popout_add_checked target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE popout_checked)
    target_precompile_headers(${target} REUSE_FROM popout_checked)
endfunction()

# Where tests and benchmarks find their inputs.
set(popout_paths POPOUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                 POPOUT_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")

# With CMAKE_UNITY_BUILD, compiles the sources of each folder as one file. A cold build is much
# quicker that way, and a small change slower.
function(popout_batch target)
    if(NOT CMAKE_UNITY_BUILD)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # To g++, one file's constant shadows the next one's variable, and every file is a header.
    target_compile_options(${target} PRIVATE
                           $<$<CXX_COMPILER_ID:GNU>:-Wno-shadow -Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
