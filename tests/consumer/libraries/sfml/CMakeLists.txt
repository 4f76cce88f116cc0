# Stands in for the sources of SFML 2 or 3, by defining the targets that they do.
add_library(sfml-graphics STATIC graphics.cpp)
if(SFML_MAJOR EQUAL 3)
    add_library(SFML::Graphics ALIAS sfml-graphics)
endif()
