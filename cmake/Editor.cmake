# The browser editor: its server, and its page, which `make editor` has built.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/editor/dist/editor.js)
    message(FATAL_ERROR "The editor's page has not been built: run `make editor`")
endif()
find_path(CIVETWEB_INCLUDE_DIR civetweb.h REQUIRED)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)

file(GLOB web_sources CONFIGURE_DEPENDS src/server/web/*.c)
target_sources(cyanotype_tools PRIVATE ${web_sources})
target_include_directories(cyanotype_tools SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
target_link_libraries(cyanotype_tools PRIVATE ${CIVETWEB_LIBRARY} pthread)
cyanotype_embed(cyanotype_tools FROM editor/dist index.html editor.js editor.css)
set_source_files_properties(src/cli/edit.c PROPERTIES COMPILE_DEFINITIONS CY_HAS_EDITOR)

set_target_properties(cyanotype_tools PROPERTIES EXPORT_NAME editor)
add_library(cyanotype::editor ALIAS cyanotype_tools)
