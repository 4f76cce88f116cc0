# a cutscene from a timeline file, started and ended by a state machine file
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(cutscene SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
