# clips from an Aseprite sheet, with speed and frame events
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(flipbook SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
