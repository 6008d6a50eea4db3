# The Python package, laid out in <build>/python, where it can be imported.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

set(package ${CMAKE_CURRENT_BINARY_DIR}/cyanotype)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     cyanotype/*.py cyanotype/*.pyi cyanotype/py.typed)
foreach(module IN LISTS modules)
    add_custom_command(OUTPUT ${module} DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${module} COMMENT ""
                       COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${module})
endforeach()
list(TRANSFORM modules PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
add_custom_target(cyanotype_python ALL DEPENDS ${modules})

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
Python3_add_library(cyanotype_core MODULE ${sources})
target_compile_definitions(cyanotype_core PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(cyanotype_core PRIVATE cyanotype_cli cyanotype)
set_target_properties(cyanotype_core PROPERTIES OUTPUT_NAME _core SUFFIX .abi3.so C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${package})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Calls within the library stay direct, and only the module's entry point is exported.
    target_link_options(cyanotype_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
add_dependencies(cyanotype_python cyanotype_core)
