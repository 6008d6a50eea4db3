# fuzz_<name>.c is a libFuzzer target, and the other sources are shared between the targets. Without libFuzzer, each
# is a test that replays its seeds and what it once found.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
file(GLOB shared_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM shared_sources ${targets} replay.c)
add_library(fuzzing STATIC ${shared_sources})
target_include_directories(fuzzing PUBLIC ..)
target_link_libraries(fuzzing PUBLIC cyanotype_tools)

foreach(source IN LISTS targets)
    string(REGEX REPLACE "fuzz_(.*)\\.c" "\\1" name ${source})
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE fuzzing)

    # Each line of seeds/<name>.list is a pattern from the project's root, which matches in subfolders too.
    set(patterns tests/fuzz/seeds/${name}/* tests/fuzz/findings/${name}/*)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}.list)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS seeds/${name}.list)
        file(STRINGS seeds/${name}.list listed)
        list(APPEND patterns ${listed})
    endif()
    list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})

    if(CYANOTYPE_SANITIZE MATCHES fuzzer)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        list(JOIN inputs "," inputs)
        file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "${inputs}")
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${inputs} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
endforeach()
