# a gallery of easing curves
if(TARGET kineo::sfml)
    kineo_add_example(tweens SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
