# a state machine that picks the clips from parameters
if(TARGET kineo::sfml)
    kineo_add_example(animator SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
