find_package(SDL2 2.0.18 REQUIRED)

# A game sees only the public header.
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")

add_library(arcade_host STATIC host/font.c host/game.c host/offer.c host/picture.c host/sprite.c host/window.c)
target_include_directories(arcade_host PUBLIC host)
target_link_libraries(arcade_host PUBLIC cyanotype::cyanotype SDL2::SDL2 m)

add_executable(arcade host/main.c)
target_link_libraries(arcade PRIVATE arcade_host)
if(TARGET cyanotype::editor)
    target_compile_definitions(arcade PRIVATE ARCADE_HAS_EDITOR)
    target_link_libraries(arcade PRIVATE cyanotype::editor)
endif()
