# Emscripten finds no package of the machine that builds. This stands in for those that neither it nor the game has.

# nlohmann/json is only headers, so that machine's copy serves. It is taken out of its folder, where the machine's own C
# library may lie too.
if(NOT TARGET kineo_game_json AND NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.9 QUIET NO_CMAKE_FIND_ROOT_PATH)
    unset(nlohmann_json_DIR CACHE)
    if(TARGET nlohmann_json::nlohmann_json)
        get_target_property(folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
        list(GET folders 0 folder)
        file(COPY "${folder}/nlohmann" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/json")
        set_property(TARGET nlohmann_json::nlohmann_json
                     PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/json")
    endif()
endif()

# Emscripten fetches and builds a port when a game first compiles with it.
function(kineo_offer_port target port)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED)
        target_compile_options(${target} INTERFACE --use-port=${port})
        target_link_options(${target} INTERFACE --use-port=${port})
    endif()
endfunction()

kineo_offer_port(ZLIB::ZLIB zlib)
if(NOT TARGET SDL3::SDL3)
    kineo_offer_port(SDL2::SDL2 sdl2)
    kineo_offer_port(SDL2_image::SDL2_image sdl2_image:formats=png,jpg)
endif()
