# The part of the editor that needs no window, built once for the program and for its tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(kineo_editor_documents STATIC ${sources})
target_include_directories(kineo_editor_documents PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(kineo_editor_documents PUBLIC kineo_library kineo::io kineo::aseprite kineo::sfml PRIVATE kineo_warnings)
set_target_properties(kineo_editor_documents PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
