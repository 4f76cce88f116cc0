# EnTT as the registry, with a snapshot
if(TARGET kineo::sfml AND TARGET kineo_entt)
    kineo_add_example(entt SOURCES main.cpp LIBRARIES kineo::sfml kineo_entt)
endif()
