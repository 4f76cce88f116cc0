# a plain sf::Sprite as the component
if(TARGET kineo::sfml)
    kineo_add_example(sf-sprite SOURCES main.cpp LIBRARIES kineo::sfml)
endif()
