find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC cyanotype ${CMOCKA_LIBRARY})

# tests/<layer>/test_<name>.c is a cmocka program, built and run as <layer>_<name>.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS programs)
    string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# tests/<folder>/test_<name>.py uses the command as a user does.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "(.*)/test_(.*)\\.py" "\\1_\\2" name ${script})
    add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider tests/${script}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "CYANO=$<TARGET_FILE:cyano>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
