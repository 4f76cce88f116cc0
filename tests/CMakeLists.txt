option(KINEO_HEADLESS_ONLY "Build only the tests that need nothing but the standard library" OFF)
option(KINEO_TEST_ENTT "Build the tests on EnTT too, if it is found" ON)
set(KINEO_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Reference results and real files, if there are any")

find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    add_library(kineo_catch INTERFACE)
    target_link_libraries(kineo_catch INTERFACE Catch2::Catch2WithMain)
else()
    add_library(kineo_catch STATIC support/main.cpp)
    target_link_libraries(kineo_catch PUBLIC Catch2::Catch2 kineo::kineo)
    target_compile_definitions(kineo_catch PUBLIC KINEO_CATCH2_V2 CATCH_CONFIG_FAST_COMPILE)
endif()

find_program(KINEO_XVFB_RUN xvfb-run)
add_custom_target(kineo-tests)

# Makes the program kineo-test-NAME, as one translation unit: parsing Catch2 and instantiating the systems would
# otherwise cost each file about ten seconds. With HEADER_ONLY it never links kineo::compiled.
function(kineo_add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY;HEADER_ONLY" "" "SOURCES;LIBRARIES")
    set(target kineo-test-${name})
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE $<IF:$<BOOL:${arg_HEADER_ONLY}>,kineo::kineo,kineo_library>
                                            kineo_warnings kineo_catch ${arg_LIBRARIES})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(${target} PRIVATE KINEO_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests"
                                                 KINEO_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# kineo_add_tests(NAME SOURCES ... LIBRARIES ... [DISPLAY]) also has ctest run it. With DISPLAY, the cases tagged
# [display] are a test of their own, which runs under Xvfb if it can.
function(kineo_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY" "" "SOURCES;LIBRARIES")
    kineo_add_test_program(${ARGV})
    set(target kineo-test-${name})
    add_dependencies(kineo-tests ${target})
    set(environment KINEO_SHARED_DIR=${KINEO_SHARED_DIR})
    add_test(NAME ${name} COMMAND ${target} "~[display]~[.]")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
    if(arg_DISPLAY AND (KINEO_XVFB_RUN OR DEFINED ENV{DISPLAY} OR WIN32 OR APPLE))
        if(KINEO_XVFB_RUN)
            set(launcher ${KINEO_XVFB_RUN} -a -s "-screen 0 1600x1000x24 -noreset")
        endif()
        add_test(NAME ${name}-display COMMAND ${launcher} $<TARGET_FILE:${target}> "[display]")
        set_tests_properties(${name}-display PROPERTIES ENVIRONMENT "${environment}" LABELS display TIMEOUT 600
                                                        RESOURCE_LOCK display)
    elseif(arg_DISPLAY)
        message(STATUS "Kineo: the display tests of ${name} are skipped, because there is no display and no Xvfb")
    endif()
endfunction()

function(kineo_glob_tests result)
    list(TRANSFORM ARGN APPEND /*_test.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The tests of these folders need no window. They are one program, but for those that include kineo/io.
kineo_glob_tests(sources core ecs scene sprite tween animator timeline fsm rollback together skeleton render)
foreach(source IN LISTS sources)
    file(STRINGS ${source} reads_files REGEX "^#include <kineo/io")
    if(reads_files)
        list(APPEND with_files ${source})
    elseif(source MATCHES "_vectors_test[.]cpp$")
        list(APPEND vectors ${source})
    else()
        list(APPEND headless ${source})
    endif()
endforeach()
if(TARGET kineo::io)
    kineo_add_tests(headless SOURCES ${headless} ${vectors} LIBRARIES kineo::io)
else()
    message(STATUS "Kineo: the reference vectors are skipped, because nlohmann/json was not found")
    kineo_add_tests(headless SOURCES ${headless})
endif()

add_subdirectory(stress)
if(KINEO_HEADLESS_ONLY)
    return()
endif()

if(KINEO_TEST_ENTT AND TARGET kineo_entt)
    list(FILTER headless EXCLUDE REGEX "/(core|ecs)/[^/]*$")
    kineo_add_tests(entt SOURCES ${headless} stress/match_test.cpp stress/twins_test.cpp
                    LIBRARIES kineo_entt HEADER_ONLY)
    target_compile_definitions(kineo-test-entt PRIVATE KINEO_TEST_ON_ENTT)
elseif(KINEO_TEST_ENTT)
    message(STATUS "Kineo: the tests on EnTT are skipped, because it was not found (set KINEO_ENTT_PREFIX)")
endif()

# Sets `found` if every MODULE exists, and otherwise says that the tests of FOLDER are skipped.
function(kineo_tests_need folder)
    set(found TRUE PARENT_SCOPE)
    foreach(module IN LISTS ARGN)
        if(NOT TARGET kineo::${module})
            message(STATUS "Kineo: the tests of ${folder} are skipped, because there is no kineo::${module}")
            set(found FALSE PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

set(optional_libraries $<TARGET_NAME_IF_EXISTS:kineo::aseprite> $<TARGET_NAME_IF_EXISTS:kineo::xml>
                       $<TARGET_NAME_IF_EXISTS:kineo_entt>)

# The tests that read files are one program too. Each row is a folder, and the modules that it needs beside kineo::io.
kineo_tests_need("files" io)
if(found)
    foreach(row "io;aseprite" "aseprite;aseprite" "xml;xml" "catfight" "platformer")
        kineo_tests_need(${row})
        if(found)
            list(GET row 0 folder)
            kineo_glob_tests(sources ${folder})
            list(APPEND with_files ${sources})
        endif()
    endforeach()
    kineo_add_tests(files SOURCES ${with_files} ../examples/headless/archer_test.cpp
                    LIBRARIES kineo::io ${optional_libraries})
endif()

kineo_tests_need(sdl io sdl)
if(found)
    kineo_glob_tests(sources sdl)
    kineo_add_tests(sdl SOURCES ${sources} LIBRARIES kineo::io kineo::sdl ${optional_libraries})
endif()

kineo_tests_need(sfml io aseprite sfml)
if(found)
    kineo_glob_tests(sources sfml)
    kineo_add_tests(sfml DISPLAY SOURCES ${sources} LIBRARIES kineo::io kineo::sfml ${optional_libraries})
endif()
if(TARGET kineo-test-sfml AND TARGET kineo::sdl)
    target_link_libraries(kineo-test-sfml PRIVATE kineo::sdl)
    target_compile_definitions(kineo-test-sfml PRIVATE KINEO_TEST_WITH_SDL)
endif()

kineo_add_folders(benchmarks consumer stress)
