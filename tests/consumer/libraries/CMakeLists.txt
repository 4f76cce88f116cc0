# A game that brings its own SFML. ORDER lists `SFML` and `kineo`, which is fetched from KINEO_SOURCE or else installed.
cmake_minimum_required(VERSION 3.21)
project(libraries_consumer LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(SFML SOURCE_DIR ${PROJECT_SOURCE_DIR}/sfml)
if(KINEO_SOURCE)
    FetchContent_Declare(kineo SOURCE_DIR ${KINEO_SOURCE})
endif()

foreach(name IN LISTS ORDER)
    if(name STREQUAL "SFML" OR KINEO_SOURCE)
        FetchContent_MakeAvailable(${name})
    else()
        find_package(kineo REQUIRED COMPONENTS io OPTIONAL_COMPONENTS aseprite sound)
        if(NOT kineo_io_FOUND OR NOT kineo_compiled_FOUND OR NOT DEFINED kineo_sound_FOUND OR kineo_sound_FOUND)
            message(FATAL_ERROR "find_package(kineo) does not say which components it found")
        endif()
        if((kineo_aseprite_FOUND AND CMAKE_DISABLE_FIND_PACKAGE_ZLIB) OR
           NOT (kineo_aseprite_FOUND OR CMAKE_DISABLE_FIND_PACKAGE_ZLIB))
            message(FATAL_ERROR "kineo_aseprite_FOUND does not follow zlib")
        endif()
    endif()
endforeach()

add_subdirectory(game)
