# A user's project. It fetches Cyanotype from URL if that is set, and otherwise finds an installation.
cmake_minimum_required(VERSION 3.21)
project(Game C)

if(URL)
    include(FetchContent)
    FetchContent_Declare(cyanotype GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
    FetchContent_MakeAvailable(cyanotype)
else()
    find_package(cyanotype 0.1 REQUIRED)
endif()

foreach(library cyanotype shared)
    add_executable(game_${library} game.c)
    target_link_libraries(game_${library} PRIVATE cyanotype::${library})
endforeach()

file(WRITE ${PROJECT_BINARY_DIR}/version.c [[
#include <cyanotype/cyanotype.h>
#include <stdio.h>
int main(void) { cy_close(cy_open(NULL)); puts(cy_version()); }
]])
foreach(library runtime runtime_shared)
    add_executable(version_${library} ${PROJECT_BINARY_DIR}/version.c)
    target_link_libraries(version_${library} PRIVATE cyanotype::${library})
endforeach()

enable_testing()
set_target_properties(game_cyanotype PROPERTIES EXPORT_COMPILE_COMMANDS ON)
