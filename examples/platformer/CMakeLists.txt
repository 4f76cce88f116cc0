# a small platformer: a fox, a sword and a skeleton king
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(platformer SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
