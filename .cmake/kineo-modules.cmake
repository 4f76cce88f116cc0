# Defines kineo::io, kineo::aseprite and kineo::sfml, each only if its library is there: a target that the game has
# already added, or else an installed package. Nothing is downloaded. Used from source and from the installed package.

# kineo_add_module(NAME LIBRARY...) links the first LIBRARY that is a target.
function(kineo_add_module name needs)
    if(TARGET kineo::${name})
        return()
    endif()
    foreach(library IN LISTS ARGN)
        if(TARGET ${library})
            add_library(kineo::${name} INTERFACE IMPORTED ${kineo_module_scope})
            target_link_libraries(kineo::${name} INTERFACE kineo::kineo ${library})
            return()
        endif()
    endforeach()
    if(NOT kineo_FIND_QUIETLY)
        message(STATUS "Kineo: kineo::${name} is left out, because ${needs} was not found")
    endif()
endfunction()

# From source, the targets are made in Kineo's folder and used in the game's.
if(TARGET kineo)
    set(kineo_module_scope GLOBAL)
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.9 QUIET)
endif()
kineo_add_module(io "nlohmann/json" nlohmann_json::nlohmann_json)

if(NOT TARGET ZLIB::ZLIB AND NOT TARGET zlibstatic)
    find_package(ZLIB QUIET)
endif()
kineo_add_module(aseprite "zlib" ZLIB::ZLIB zlibstatic)

if(NOT TARGET SFML::Graphics AND NOT TARGET sfml-graphics)
    # A version that does not match makes CMake forget a folder that the user gave.
    set(kineo_sfml_dir "${SFML_DIR}")
    find_package(SFML 3 QUIET COMPONENTS Graphics)
    if(NOT SFML_FOUND)
        if(kineo_sfml_dir)
            set(SFML_DIR "${kineo_sfml_dir}" CACHE PATH "The folder of SFML's CMake package" FORCE)
        endif()
        find_package(SFML 2.5 QUIET COMPONENTS graphics window system)
    endif()
endif()
kineo_add_module(sfml "SFML 2.5, 2.6 or 3" SFML::Graphics sfml-graphics)
