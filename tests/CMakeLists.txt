find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC cyanotype_tools ${CMOCKA_LIBRARY})

# tests/<layer>/test_<name>.c is a cmocka program, built and run as <layer>_<name>.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(NOT CYANOTYPE_DEMO)
    list(FILTER programs EXCLUDE REGEX "^arcade/")
endif()
foreach(source IN LISTS programs)
    string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
if(CYANOTYPE_DEMO)
    target_link_libraries(arcade_play PRIVATE arcade_host)
endif()

add_subdirectory(fuzz)

# The tests of failing allocations have a heap and an arena of their own, which hide none.
add_library(allocation_sweep OBJECT faults/allocation/sweep.c faults/allocation/exposed_memory.c)
target_link_libraries(allocation_sweep PUBLIC cyanotype_cli test_support)
string(COMPARE NOTEQUAL "${CYANOTYPE_SANITIZE}" "" is_sanitized)
target_compile_definitions(allocation_sweep PRIVATE IS_SANITIZED=${is_sanitized})
foreach(source IN LISTS programs)
    if(source MATCHES "^faults/test_(allocation_.*)\\.c")
        target_link_libraries(faults_${CMAKE_MATCH_1} PRIVATE allocation_sweep)
    endif()
endforeach()

# For the tests of locales and threads.
find_package(Threads REQUIRED)
add_executable(two_worlds isolation/two_worlds.c)
target_link_libraries(two_worlds PRIVATE cyanotype Threads::Threads)

# For the tests of saving.
add_executable(editing_session faults/editing_session.c)
target_link_libraries(editing_session PRIVATE cyanotype_tools)

# For the list of released methods.
add_executable(list_methods interfaces/list_methods.c)
target_link_libraries(list_methods PRIVATE cyanotype_tools)

# tests/<folder>/test_<name>.py uses the command as a user does.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
set(environment CYANO=$<TARGET_FILE:cyano> PYTHONDONTWRITEBYTECODE=1)
if(CYANOTYPE_PYTHON)
    list(APPEND environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
else()
    list(FILTER scripts EXCLUDE REGEX "^python/")
endif()
if(NOT CYANOTYPE_EDITOR)
    list(FILTER scripts EXCLUDE REGEX "^web/")
elseif(NOT CYANOTYPE_SANITIZE) # The core has its own sanitized tests, and a browser is slow
    add_test(NAME browser COMMAND npm test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/editor)
    set_tests_properties(browser PROPERTIES ENVIRONMENT CYANO=$<TARGET_FILE:cyano> COST 100) # So it starts first
endif()
if(CYANOTYPE_SANITIZE OR NOT CMAKE_BUILD_TYPE STREQUAL Release OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(FILTER scripts EXCLUDE REGEX "^package/") # They look at ELF libraries, built as they are shipped
endif()
if(CYANOTYPE_PYTHON AND CYANOTYPE_SANITIZE MATCHES address)
    # Python is not built with the sanitizer, whose runtime must be loaded first. Python never frees all that it has.
    set(runtime libasan.so)
    if(CMAKE_C_COMPILER_ID STREQUAL Clang)
        set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
    endif()
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${runtime} OUTPUT_VARIABLE runtime
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(python_environment LD_PRELOAD=${runtime} ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
endif()
# Generated C must compile cleanly. Plain and sanitized builds share its cache, except for the random graphs, which
# are small enough to get the sanitizers too.
set(strict_compiler "${CMAKE_C_COMPILER} -Wall -Wextra -Wpedantic -Werror")
if(CYANOTYPE_SANITIZE)
    set(sanitizer_flags " -fsanitize=${CYANOTYPE_SANITIZE} -fno-sanitize-recover=all")
endif()
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "(.*)/test_(.*)\\.py" "\\1_\\2" name ${script})
    add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider tests/${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_property(TEST ${name} PROPERTY ENVIRONMENT ${environment})
    if(CYANOTYPE_SANITIZE AND script MATCHES "^(property/|graphs/|cli/test_(merge|refresh)\\.|server/test_declarations)")
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ONE_CASE_IN=3) # See conftest.py
    endif()
    if(script MATCHES "^python/")
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${python_environment})
    elseif(script MATCHES "^property/test_random_graphs")
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "CC=${strict_compiler}${sanitizer_flags}")
    elseif(script MATCHES "^(graphs|property)/")
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT "CC=${strict_compiler}")
    endif()
endforeach()
