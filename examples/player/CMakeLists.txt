if(TARGET kineo::sfml AND TARGET kineo::io AND TARGET kineo::aseprite)
    kineo_add_example(player SOURCES main.cpp LIBRARIES kineo::sfml kineo::io kineo::aseprite)
endif()
