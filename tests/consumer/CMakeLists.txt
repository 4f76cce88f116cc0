# A game that is not part of Kineo's build. CI copies it elsewhere, and builds it from a git URL and from an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(KINEO_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(kineo GIT_REPOSITORY ${KINEO_GIT_URL} GIT_TAG ${KINEO_GIT_TAG})
    FetchContent_MakeAvailable(kineo)
    if(TARGET kineo_warnings OR BUILD_TESTING)
        message(FATAL_ERROR "Kineo's own programs leaked into the game's build")
    endif()
else()
    find_package(kineo 2.0 REQUIRED COMPONENTS io aseprite sfml compiled)
endif()

# The game's logic is a shared library that hides its symbols, and uses neither exceptions nor RTTI.
add_library(logic SHARED logic.cpp)
target_link_libraries(logic PUBLIC kineo::kineo $<$<BOOL:${COMPILED}>:kineo::compiled>)
target_compile_options(logic PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(logic PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_executable(game game.cpp all_headers.cpp)
target_link_libraries(game PRIVATE logic kineo::io kineo::aseprite kineo::sfml)
