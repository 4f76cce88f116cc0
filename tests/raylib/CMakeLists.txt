# Few machines have raylib, so the back end is tested against a stand-in, and the example is compiled against it.
kineo_add_tests(raylib SOURCES renderer_test.cpp stand_in/stand_in.cpp)
target_include_directories(kineo-test-raylib PRIVATE stand_in)

if(TARGET kineo::io)
    add_library(kineo_raylib_example OBJECT ${PROJECT_SOURCE_DIR}/examples/raylib/main.cpp)
    target_link_libraries(kineo_raylib_example PRIVATE kineo_library kineo_warnings kineo::io)
    target_include_directories(kineo_raylib_example PRIVATE stand_in ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(kineo_raylib_example PRIVATE KINEO_EXAMPLES_DIR="")
    add_dependencies(kineo-tests kineo_raylib_example)
endif()
