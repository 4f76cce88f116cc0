# two layers on one entity, sharing their clips
if(TARGET kineo::sfml)
    kineo_add_example(layers SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
