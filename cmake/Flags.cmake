set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(MSVC)
    add_compile_options(/W3 /utf-8 /fp:precise)
    return()
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-missing-field-initializers)
# Every back end must round alike, so no fused multiply-add. Values are untagged bytes that are read as
# whatever type reflection says they hold.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-strict-aliasing)
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

if(CYANOTYPE_PYTHON OR NOT CYANOTYPE_SANITIZE)
    # The same object files go into static libraries, shared ones and the Python module. With symbols hidden and no
    # interposition, their code is as direct as an executable's.
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_C_VISIBILITY_PRESET hidden)
    add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()
if(CYANOTYPE_WERROR)
    add_compile_options(-Werror)
endif()
if(CYANOTYPE_SANITIZE)
    add_compile_options(-fsanitize=${CYANOTYPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CYANOTYPE_SANITIZE})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CYANOTYPE_SANITIZE MATCHES address)
        # The tests start thousands of processes, and each would relocate 10 MB of the sanitizers' tables.
        add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
    endif()
    # Unoptimised, its frame is 100 KB, and the stack ends before the depth limit does.
    # Clang takes minutes to optimise it with the checks in, so there the tests raise the stack limit.
    set_source_files_properties(src/runtime/interpreter_loop.c PROPERTIES COMPILE_OPTIONS
        "$<IF:$<C_COMPILER_ID:GNU>,-Og,-O0>")
else()
    # In a debug build too. Unoptimised, its frame is 11 KB, and the depth limit would not fit a 1 MB stack.
    set_source_files_properties(src/runtime/interpreter_loop.c PROPERTIES COMPILE_OPTIONS -O2)
endif()
