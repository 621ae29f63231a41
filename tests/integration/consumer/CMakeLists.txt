# Someone else's project, which takes popout in one of three ways and builds the ten-line example.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(DEFINED POPOUT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(popout GIT_REPOSITORY ${POPOUT_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(popout)
elseif(DEFINED POPOUT_FOLDER)
    add_subdirectory(${POPOUT_FOLDER} popout)
else()
    find_package(popout 0.1 REQUIRED)
endif()

add_executable(search search.cpp)
target_link_libraries(search PRIVATE popout::popout)
