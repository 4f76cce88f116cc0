# a rig that blends from idle to a run, aims by IK and holds a weapon
if(TARGET kineo::sfml AND TARGET kineo::io)
    kineo_add_example(skeleton SOURCES main.cpp LIBRARIES kineo::sfml kineo::io)
endif()
