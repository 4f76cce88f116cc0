# What Kineo's own tests, examples and benchmarks share. None of it reaches a game that adds the library.

option(KINEO_WERROR "Treat warnings in Kineo's own programs as errors" OFF)
option(KINEO_HEADER_ONLY "Build Kineo's tests and examples without kineo::compiled" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(kineo_warnings INTERFACE)
if(MSVC)
    target_compile_options(kineo_warnings INTERFACE /W4 /permissive- /utf-8)
else()
    target_compile_options(kineo_warnings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                                    $<$<BOOL:${KINEO_WERROR}>:-Werror>)
endif()

# The form of Kineo that the tests and examples link.
add_library(kineo_library INTERFACE)
target_link_libraries(kineo_library INTERFACE $<IF:$<BOOL:${KINEO_HEADER_ONLY}>,kineo::kineo,kineo::compiled>)

find_path(KINEO_ENTT_INCLUDE_DIR entt/entity/registry.hpp HINTS ENV KINEO_ENTT_PREFIX PATH_SUFFIXES include)
if(KINEO_ENTT_INCLUDE_DIR)
    add_library(kineo_entt INTERFACE)
    target_include_directories(kineo_entt SYSTEM INTERFACE ${KINEO_ENTT_INCLUDE_DIR})
    target_link_libraries(kineo_entt INTERFACE kineo::kineo)
endif()

# Adds each folder below this one that has a CMakeLists.txt, but for those named.
function(kineo_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        if(NOT folder IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# kineo_add_example(NAME SOURCES ... LIBRARIES ...) makes the program kineo-NAME.
function(kineo_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(kineo-${name} ${arg_SOURCES})
    target_link_libraries(kineo-${name} PRIVATE kineo_library kineo_warnings ${arg_LIBRARIES})
    target_include_directories(kineo-${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(kineo-${name} PRIVATE KINEO_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
endfunction()
