# a gallery of easing curves, a stagger, shakes, a path and a spring
if(TARGET kineo::sfml)
    kineo_add_example(tweens SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
