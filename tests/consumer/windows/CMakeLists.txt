# A debug build for Windows, with no flags but those that Kineo's target brings.
cmake_minimum_required(VERSION 3.21)
project(windows_consumer LANGUAGES CXX)

add_subdirectory(../../.. kineo)
add_library(game OBJECT windows.cpp)
target_link_libraries(game PRIVATE kineo::kineo)
