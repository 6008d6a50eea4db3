add_executable(bench_reload reload.c)
target_link_libraries(bench_reload PRIVATE cyanotype)

find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4)
find_library(LUA_LIBRARY NAMES liblua5.4.a lua5.4) # Static if it can be, as Cyanotype is here
if(LUA_INCLUDE_DIR AND LUA_LIBRARY)
    add_executable(bench_embedding EXCLUDE_FROM_ALL embedding.c)
    target_include_directories(bench_embedding SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
    target_link_libraries(bench_embedding PRIVATE cyanotype ${LUA_LIBRARY})
endif()
