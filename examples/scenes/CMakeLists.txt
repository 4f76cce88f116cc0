# a character made of parts, drawn smoothly between slow ticks
if(TARGET kineo::sfml)
    kineo_add_example(scenes SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
