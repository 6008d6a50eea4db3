cmake_minimum_required(VERSION 3.21)
project(Cyanotype VERSION 0.1.0 LANGUAGES C DESCRIPTION "Blueprint visual scripting as an embeddable C library")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(CYANOTYPE_RUNTIME_ONLY "Build only the runtime library, which needs no Jansson" OFF)
option(CYANOTYPE_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(CYANOTYPE_TESTS "Build the tests" OFF)
option(CYANOTYPE_PYTHON "Build the Python package" OFF)
option(CYANOTYPE_EDITOR "Build in the browser editor, which needs CivetWeb and the built page" OFF)
option(CYANOTYPE_DEMO "Build the arcade game, which needs SDL2" OFF)
option(CYANOTYPE_WERROR "Treat warnings as errors" OFF)
option(CYANOTYPE_SWITCH_DISPATCH "Dispatch bytecode with a switch, even where the compiler has computed goto" OFF)
set(CYANOTYPE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

if(CYANOTYPE_RUNTIME_ONLY AND (CYANOTYPE_TESTS OR CYANOTYPE_PYTHON OR CYANOTYPE_DEMO))
    message(FATAL_ERROR "The tests, demo and Python package need the full library: turn CYANOTYPE_RUNTIME_ONLY off")
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT CYANOTYPE_INSTALL)
    # A parent project builds only what it links.
    set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

include(cmake/Embed.cmake)
include(cmake/Flags.cmake)
include(cmake/Layers.cmake)

# A property of this folder and not of the libraries, so that those who link them see only the public header.
include_directories(src)

file(GLOB versioned_sources CONFIGURE_DEPENDS src/embed/*.c src/cli/*.c)
set_source_files_properties(${versioned_sources} PROPERTIES COMPILE_DEFINITIONS CY_VERSION="${PROJECT_VERSION}")

# What a shipped game links: libc and libm are all that it needs.
cyanotype_library(cyanotype_runtime NAMES runtime runtime_shared LAYERS base types runtime library save embed)
cyanotype_cold_sources(
    base/diagnostics base/suggestion
    types/calendar types/change types/core_structs types/defin* types/field_match types/foreign types/function
    types/literal* types/migration types/named_types types/offers types/overrides types/parking
    types/registry_functions types/signature types/suggestions types/type_ref
    runtime/upgrade* save/*
    library/actor_class library/assertions library/dates library/library library/text_* library/timeline_types
    library/timespans library/verdicts
    embed/host_export embed/host_functions embed/host_reader embed/host_types embed/program* embed/saving)
if(CYANOTYPE_SWITCH_DISPATCH)
    target_compile_definitions(cyanotype_runtime PRIVATE CY_SWITCH_DISPATCH)
endif()

if(NOT CYANOTYPE_RUNTIME_ONLY)
    list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
    find_package(Jansson 2.14 REQUIRED)
    find_package(Iconv REQUIRED)
    cyanotype_library(cyanotype NAMES cyanotype shared LAYERS graph compiler nodes formats project
                      CONTAINS cyanotype_runtime LINKS Jansson::Jansson Iconv::Iconv ${CMAKE_DL_LIBS})
    cyanotype_embed(cyanotype embed/program_tables.h runtime/aot_prelude.h types/arithmetic.h)

    # What the editor and the reviewing commands are made of.
    file(GLOB_RECURSE tools_sources CONFIGURE_DEPENDS src/review/*.c src/server/*.c)
    list(FILTER tools_sources EXCLUDE REGEX "/src/server/web/")
    add_library(cyanotype_tools STATIC ${tools_sources})
    target_link_libraries(cyanotype_tools PUBLIC cyanotype Jansson::Jansson)
    cyanotype_embed(cyanotype_tools FROM examples door.t3d)
    cyanotype_embed(cyanotype_tools FROM examples/animation BP_Swing.bp.json)
    cyanotype_embed(cyanotype_tools FROM examples/character BP_Hero.bp.json Stats.bp.json)
    cyanotype_embed(cyanotype_tools FROM examples/combat BP_Guard.bp.json EStance.bp.json)
    cyanotype_embed(cyanotype_tools FROM examples/quest BP_Player.bp.json BP_Quest.bp.json)
    cyanotype_embed(cyanotype_tools FROM examples/resources BP_Level.bp.json)
    if(CYANOTYPE_EDITOR)
        include(cmake/Editor.cmake)
    endif()

    file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
    list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
    add_library(cyanotype_cli STATIC ${cli_sources})
    target_link_libraries(cyanotype_cli PUBLIC cyanotype_tools)

    add_executable(cyano src/cli/main.c)
    add_executable(cyanotype::cyano ALIAS cyano)
    target_link_libraries(cyano PRIVATE cyanotype_cli)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CYANOTYPE_RUNTIME_ONLY)
    # For `make docs`, and for the test that the manual's node reference is up to date.
    add_executable(write_reference tools/reference.c)
    target_link_libraries(write_reference PRIVATE cyanotype)
    set_target_properties(write_reference PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${CYANOTYPE_TESTS}>>)
endif()

if(CYANOTYPE_INSTALL)
    include(cmake/Install.cmake)
endif()

if(CYANOTYPE_PYTHON)
    add_subdirectory(python)
endif()

if(CYANOTYPE_DEMO)
    add_subdirectory(examples/arcade)
endif()

if(CYANOTYPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
