include(${CMAKE_CURRENT_LIST_DIR}/kineo-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kineo-modules.cmake)

foreach(kineo_component IN LISTS kineo_FIND_COMPONENTS)
    if(kineo_FIND_REQUIRED_${kineo_component} AND NOT TARGET kineo::${kineo_component})
        set(kineo_FOUND FALSE)
        set(kineo_NOT_FOUND_MESSAGE
            "No kineo::${kineo_component}: io needs nlohmann/json, aseprite needs zlib, and sfml needs SFML.")
    endif()
endforeach()
