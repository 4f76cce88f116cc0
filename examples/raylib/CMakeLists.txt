# drawing with raylib, which you must have installed
if(TARGET kineo::raylib AND TARGET kineo::io)
    kineo_add_example(raylib SOURCES main.cpp LIBRARIES kineo::raylib kineo::io)
endif()
