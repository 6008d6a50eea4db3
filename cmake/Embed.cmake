# cyanotype_embed(TARGET [FROM FOLDER] FILE...)
#
# Lets TARGET's sources hold these files of FOLDER, or else of src, byte for byte and with no terminator:
#
#     static const unsigned char prelude[] = {
#     #include "runtime/aot_prelude.h.inc"
#     };
#
# It is done while configuring, so that the linter finds them before any build. A change to one configures again.
function(cyanotype_embed target)
    cmake_parse_arguments(PARSE_ARGV 1 the "" FROM "")
    if(NOT the_FROM)
        set(the_FROM src)
    endif()
    foreach(name IN LISTS the_UNPARSED_ARGUMENTS)
        set(source ${PROJECT_SOURCE_DIR}/${the_FROM}/${name})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
        file(READ ${source} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT "${bytes}\n")
    endforeach()
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
