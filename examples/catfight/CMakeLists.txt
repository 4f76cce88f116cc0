# a rollback fighting game: two cats, one of them a bot whose input arrives late
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(catfight SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
