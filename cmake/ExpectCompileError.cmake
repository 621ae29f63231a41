# Passes if SOURCE fails to compile, briefly, with the text on its first line: "// expect: TEXT".

set(longest_error 40)

file(STRINGS ${SOURCE} first_line LIMIT_COUNT 1 ENCODING UTF-8)
if(NOT first_line MATCHES "^// [Ee]xpects?: *(.+)$")
    message(FATAL_ERROR "${SOURCE} must start with '// expect: TEXT'")
endif()
set(expected "${CMAKE_MATCH_1}")

list(REMOVE_ITEM INCLUDES ${IMPLICIT} "")
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -w ${INCLUDES} ${SOURCE}
                RESULT_VARIABLE failed ERROR_VARIABLE error)
string(FIND "${error}" "${expected}" position)
string(REGEX MATCHALL "\n" line_ends "${error}")
list(LENGTH line_ends lines)

if(NOT failed)
    message(FATAL_ERROR "${SOURCE} compiled, but should not")
elseif(position EQUAL -1)
    message(FATAL_ERROR "The error does not mention '${expected}':\n${error}")
elseif(lines GREATER longest_error)
    message(FATAL_ERROR "The error has ${lines} lines, more than ${longest_error}:\n${error}")
endif()
