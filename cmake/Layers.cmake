include(CheckCSourceCompiles)

# Packed relocations take 100 KB off a shared library, but the linker and the C library must both know them.
set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:-z,pack-relative-relocs,--fatal-warnings)
check_c_source_compiles([[
#include <features.h>
_Static_assert(__GLIBC_PREREQ(2, 36), "");
int main(void) { return 0; }
]] CYANOTYPE_CAN_PACK_RELOCATIONS)
unset(CMAKE_REQUIRED_LINK_OPTIONS)

# cyanotype_library(TARGET NAMES STATIC SHARED LAYERS FOLDER... [CONTAINS TARGET] [LINKS LIBRARY...])
#
# The static library TARGET, made of these folders of src, and TARGET_shared, made of the same object files. Users
# know them as cyanotype::STATIC and cyanotype::SHARED. Neither is built while a folder includes a header from a layer
# above it.
function(cyanotype_library target)
    cmake_parse_arguments(PARSE_ARGV 1 the "" CONTAINS "NAMES;LAYERS;LINKS")
    set(sources)
    foreach(layer IN LISTS the_LAYERS)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${layer}/*.[ch])
        list(APPEND sources ${found})
    endforeach()
    set(contained)
    if(the_CONTAINS)
        set(contained $<TARGET_OBJECTS:${the_CONTAINS}>)
    endif()

    add_library(${target} STATIC ${sources} ${contained})
    target_compile_definitions(${target} PRIVATE $<$<PLATFORM_ID:Windows>:CY_BUILDING_SHARED>)
    # So that the linker can drop, one by one, the functions that nothing calls.
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<PLATFORM_ID:Linux>>:-ffunction-sections>)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/src -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)

    add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}> ${contained})
    set_target_properties(${target}_shared PROPERTIES
        OUTPUT_NAME ${target} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINKER_LANGUAGE C)
    if(MSVC) # Where an import library and a static one would have the same name
        set_target_properties(${target}_shared PROPERTIES ARCHIVE_OUTPUT_NAME ${target}_shared)
    endif()
    if(CYANOTYPE_SANITIZE)
        set_target_properties(${target}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
        target_link_options(${target}_shared PRIVATE LINKER:--no-undefined,-Bsymbolic-functions,--gc-sections
                            $<$<BOOL:${CYANOTYPE_CAN_PACK_RELOCATIONS}>:LINKER:-z,pack-relative-relocs>)
    endif()

    set(libraries ${target} ${target}_shared)
    foreach(library name IN ZIP_LISTS libraries the_NAMES)
        add_library(cyanotype::${name} ALIAS ${library})
        set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
        target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        target_link_libraries(${library} PRIVATE ${the_LINKS} $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
    endforeach()
endfunction()

# cyanotype_cold_sources(PATTERN...)
#
# These files of src, given without .c, run rarely or only while loading. A release builds them for size.
function(cyanotype_cold_sources)
    list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.c" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    if(NOT MSVC)
        set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
    endif()
endfunction()
