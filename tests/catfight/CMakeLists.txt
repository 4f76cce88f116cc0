kineo_add_tests(archer SOURCES ${PROJECT_SOURCE_DIR}/examples/headless/archer_test.cpp)

if(TARGET kineo::io)
    kineo_add_tests(catfight SOURCES fight_test.cpp netplay_test.cpp LIBRARIES kineo::io)
endif()
