# top-down walking with a directional blend
if(TARGET kineo::sfml)
    kineo_add_example(topdown SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
