# The editor for clips, controllers, state machines and timelines.
if(NOT (TARGET kineo::sfml AND TARGET kineo::io AND TARGET kineo::aseprite))
    message(STATUS "Kineo: the editor is skipped, because it needs SFML, nlohmann/json and zlib")
    return()
endif()
add_subdirectory(documents)

find_path(KINEO_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui)
find_library(KINEO_IMGUI_LIBRARY imgui)
if(NOT (KINEO_IMGUI_INCLUDE AND KINEO_IMGUI_LIBRARY))
    message(STATUS "Kineo: the editor is skipped, because Dear ImGui was not found (Debian: libimgui-dev)")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ui/*.cpp flipbook/*.cpp graph/*.cpp animator/*.cpp fsm/*.cpp rig/*.cpp timeline/*.cpp)
kineo_add_example(editor SOURCES main.cpp ${sources} LIBRARIES kineo_editor_documents ${KINEO_IMGUI_LIBRARY})
target_include_directories(kineo-editor SYSTEM PRIVATE ${KINEO_IMGUI_INCLUDE})
set_target_properties(kineo-editor PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Debian builds Dear ImGui against the system's stb, and other builds bring their own.
find_library(KINEO_STB_LIBRARY stb)
if(KINEO_STB_LIBRARY)
    target_link_libraries(kineo-editor PRIVATE ${KINEO_STB_LIBRARY})
endif()
