# the game's own sprite and transform types as targets
if(TARGET kineo::sfml)
    kineo_add_example(own-types SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
