add_executable(bench_reload reload.c)
target_link_libraries(bench_reload PRIVATE cyanotype)
