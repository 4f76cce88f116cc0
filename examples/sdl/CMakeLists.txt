# drawing with SDL 2 or 3, with hot reload
if(TARGET kineo::sdl AND TARGET kineo::io)
    kineo_add_example(sdl SOURCES main.cpp LIBRARIES kineo::sdl kineo::io)
endif()
