# slow motion, haste, hit-stop, and a menu over a paused world
if(TARGET kineo::sfml)
    kineo_add_example(time SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
