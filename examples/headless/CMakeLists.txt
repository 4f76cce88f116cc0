# a game's own logic under Catch2, with no window
find_package(Catch2 QUIET)
if(TARGET Catch2::Catch2WithMain)
    kineo_add_example(headless SOURCES archer_test.cpp LIBRARIES kineo::kineo Catch2::Catch2WithMain)
    # The test suite has the same file, so this is built only on request.
    set_target_properties(kineo-headless PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
