# EnTT as the registry, with a snapshot
if(TARGET kineo::sfml AND TARGET kineo_entt)
    kineo_add_example(entt SOURCES main.cpp LIBRARIES kineo::sfml kineo_entt)
elseif(NOT TARGET kineo_entt)
    message(STATUS "Kineo: the entt example is skipped, because EnTT was not found (set KINEO_ENTT_PREFIX)")
endif()
