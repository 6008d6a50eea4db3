# Gives the target Jansson::Jansson. Debian's Jansson has no CMake package of its own.
find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)

if(EXISTS ${JANSSON_INCLUDE_DIR}/jansson.h)
    file(STRINGS ${JANSSON_INCLUDE_DIR}/jansson.h JANSSON_VERSION REGEX "^#define JANSSON_VERSION +\"")
    string(REGEX MATCH "[0-9.]+" JANSSON_VERSION "${JANSSON_VERSION}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Jansson REQUIRED_VARS JANSSON_LIBRARY JANSSON_INCLUDE_DIR
                                  VERSION_VAR JANSSON_VERSION)

if(Jansson_FOUND AND NOT TARGET Jansson::Jansson)
    add_library(Jansson::Jansson UNKNOWN IMPORTED)
    set_target_properties(Jansson::Jansson PROPERTIES
        IMPORTED_LOCATION ${JANSSON_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${JANSSON_INCLUDE_DIR})
endif()
