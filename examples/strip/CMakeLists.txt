# coins on a strip: one component and one system
if(TARGET kineo::sfml)
    kineo_add_example(strip SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
