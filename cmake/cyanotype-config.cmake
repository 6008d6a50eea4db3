# find_package(cyanotype) gives every target. With COMPONENTS runtime it gives only those that need no Jansson.
include(${CMAKE_CURRENT_LIST_DIR}/runtime-targets.cmake)
if("${${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS}" STREQUAL "runtime"
   OR NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/full-targets.cmake)
    return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Iconv)

list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(Jansson 2.14 MODULE QUIET)
list(POP_FRONT CMAKE_MODULE_PATH)
if(NOT Jansson_FOUND)
    set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
    set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "It needs Jansson 2.14 or later (on Debian, libjansson-dev).")
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/full-targets.cmake)
