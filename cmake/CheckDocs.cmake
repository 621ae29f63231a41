# Passes if every cpp block in ROOT's README.md and docs/*.md is a run of whole lines from one of
# examples/*.cpp. Indentation is not compared.

function(read_unindented path result)
    file(READ ${path} content)
    string(REGEX REPLACE "\r?\n *" "\n" content "\n${content}")
    set(${result} "${content}" PARENT_SCOPE)
endfunction()

file(GLOB sources ${ROOT}/examples/*.cpp)
set(examples "")
foreach(source IN LISTS sources)
    read_unindented(${source} code)
    # No block holds a fence, so none can match across two files.
    string(APPEND examples "${code}```")
endforeach()

set(blocks 0)
file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*.md)
foreach(page IN LISTS pages)
    read_unindented(${page} rest)
    while(rest MATCHES "\n```(cpp|c\\+\\+)(\n.*)")
        set(rest "${CMAKE_MATCH_2}")
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} block)
        string(FIND "${examples}" "${block}" position)
        if(position EQUAL -1)
            string(REPLACE "\n" "\n  " block "${block}")
            message(SEND_ERROR "${page} has C++ that is in none of examples/*.cpp:${block}")
        endif()
        math(EXPR blocks "${blocks} + 1")
    endwhile()
endforeach()

if(blocks EQUAL 0)
    message(FATAL_ERROR "There is no cpp block in the docs of '${ROOT}'")
endif()
message(STATUS "Checked ${blocks} blocks")
