cmake_minimum_required(VERSION 3.20)
project(Cyanotype VERSION 0.1.0 LANGUAGES C DESCRIPTION "Blueprint visual scripting as an embeddable C library")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(CYANOTYPE_TESTS "Build the tests" OFF)
option(CYANOTYPE_PYTHON "Build the Python package" OFF)
option(CYANOTYPE_WERROR "Treat warnings as errors" OFF)
option(CYANOTYPE_SWITCH_DISPATCH "Dispatch bytecode with a switch, even where the compiler has computed goto" OFF)
set(CYANOTYPE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

include(cmake/Flags.cmake)
include(cmake/Layers.cmake)

find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_package(Iconv REQUIRED)

# What a shipped game links: libc and libm are all that it needs.
cyanotype_layers(cyanotype_runtime base types runtime library save embed)
if(NOT WIN32)
    target_link_libraries(cyanotype_runtime PUBLIC m)
endif()
if(CYANOTYPE_SWITCH_DISPATCH)
    target_compile_definitions(cyanotype_runtime PRIVATE CY_SWITCH_DISPATCH)
endif()

cyanotype_layers(cyanotype graph compiler nodes formats project)
target_include_directories(cyanotype PUBLIC ${JANSSON_INCLUDE_DIR})
target_link_libraries(cyanotype PUBLIC cyanotype_runtime ${JANSSON_LIBRARY} Iconv::Iconv)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(cyanotype_cli STATIC ${cli_sources})
target_compile_definitions(cyanotype_cli PRIVATE CY_VERSION="${PROJECT_VERSION}")
target_link_libraries(cyanotype_cli PUBLIC cyanotype)

add_executable(cyano src/cli/main.c)
target_link_libraries(cyano PRIVATE cyanotype_cli)

# For `make docs`, and for the test that the manual's node reference is up to date.
add_executable(write_reference tools/reference.c)
target_link_libraries(write_reference PRIVATE cyanotype)
set_target_properties(write_reference PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${CYANOTYPE_TESTS}>>)

if(CYANOTYPE_PYTHON)
    add_subdirectory(python)
endif()

if(CYANOTYPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
