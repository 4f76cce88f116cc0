# Defines every target but kineo::kineo, from source and from the installed package alike. Nothing is downloaded.
#
# This is a folder of its own, so that the packages that it finds stay invisible to the game, which may add its own
# copies under the same names. The caller sets kineo_include_dir.
cmake_policy(VERSION 3.21...3.31)
include(modules.cmake)

# The static library is built inside the game's build, with the game's compiler and flags, and only if it is linked.
if(CMAKE_CXX_COMPILER_LOADED)
    set(folder "${kineo_include_dir}/kineo/detail/compiled")
    file(GLOB sources "${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/(io|aseprite|xml|sfml)[.]cpp$")
    add_library(kineo_compiled STATIC EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(kineo_compiled PUBLIC kineo::kineo)
    target_compile_definitions(kineo_compiled PUBLIC KINEO_COMPILED)
    # Each source file decides which definitions it holds, so a game's unity build must not join them.
    set_target_properties(kineo_compiled PROPERTIES KINEO_SOURCE_FOLDER "${folder}" POSITION_INDEPENDENT_CODE ON
                                                    UNITY_BUILD OFF)

    # An imported target, unlike an alias, may be linked by a library that the game exports.
    add_library(kineo::compiled INTERFACE IMPORTED GLOBAL)
    target_link_libraries(kineo::compiled INTERFACE kineo_compiled)
endif()

kineo_note_libraries(game)

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL OFF)
if(NOT TARGET kineo_game_json)
    find_package(nlohmann_json 3.9 QUIET)
endif()
if(NOT TARGET kineo_game_zlib)
    find_package(ZLIB QUIET)
endif()
if(NOT TARGET kineo_game_pugixml)
    find_package(pugixml CONFIG QUIET)
endif()
if(NOT TARGET kineo_game_sfml)
    # A version that does not match makes CMake forget a folder that the user gave.
    set(given_sfml_dir "${SFML_DIR}")
    find_package(SFML 3 QUIET COMPONENTS Graphics)
    if(NOT SFML_FOUND)
        if(given_sfml_dir)
            set(SFML_DIR "${given_sfml_dir}" CACHE PATH "The folder of SFML's CMake package" FORCE)
        endif()
        find_package(SFML 2.5 QUIET COMPONENTS graphics window system)
    endif()
endif()
if(NOT TARGET kineo_game_sdl3)
    if(NOT TARGET kineo_game_sdl2)
        find_package(SDL2 2.0.20 CONFIG QUIET)
    endif()
    if(NOT TARGET kineo_game_sdl2_image)
        find_package(SDL2_image CONFIG QUIET)
    endif()
    if(NOT TARGET kineo_game_sdl2 AND NOT (SDL2_FOUND AND SDL2_image_FOUND))
        find_package(SDL3 3.4 CONFIG QUIET)
    endif()
endif()
if(TARGET SDL3::SDL3 AND NOT TARGET kineo_game_sdl3_image)
    find_package(SDL3_image CONFIG QUIET)
endif()
# The package of raylib 5 makes a global target, which would clash with a copy that the game adds later.
if(NOT TARGET kineo_game_raylib AND (kineo_IS_TOP_LEVEL OR raylib IN_LIST kineo_FIND_COMPONENTS))
    find_package(raylib CONFIG QUIET)
endif()

if(EMSCRIPTEN)
    include(emscripten.cmake)
endif()

kineo_link_modules(system)
cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL kineo_finish_modules [[${kineo_FIND_QUIETLY}]])")
