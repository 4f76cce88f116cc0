# the platformer in a browser, drawn with WebGL
if(NOT TARGET kineo::io)
    return()
endif()
add_executable(kineo-web main.cpp)
target_link_libraries(kineo-web PRIVATE kineo_library kineo_warnings kineo::io idbfs.js)
target_include_directories(kineo-web PRIVATE ..)
target_compile_definitions(kineo-web PRIVATE KINEO_EXAMPLES_DIR="/examples")

# The art is packed into one file. The browser decodes its images before the game starts.
set(art ${PROJECT_SOURCE_DIR}/examples/platformer/art)
file(GLOB art_files CONFIGURE_DEPENDS ${art}/*)
set_property(TARGET kineo-web PROPERTY LINK_DEPENDS ${art_files})
target_link_options(kineo-web PRIVATE --preload-file=${art}@/examples/platformer/art --use-preload-plugins
                                      -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS,IDBFS)
configure_file(index.html ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/index.html COPYONLY)
