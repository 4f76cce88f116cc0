# a top-down game: a paper doll, 500 monsters among trees, and two levels
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(topdown SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
