if(TARGET kineo::io AND TARGET kineo::aseprite)
    kineo_add_example(inspect SOURCES main.cpp
                      LIBRARIES kineo::io kineo::aseprite $<TARGET_NAME_IF_EXISTS:kineo::xml>)
endif()
