# The game lies in a folder of its own, and never names SFML, so whatever it gets comes through Kineo.
add_executable(game main.cpp)
target_link_libraries(game PRIVATE kineo::sfml)

# A library that links the static library can be exported. It is not built.
add_library(engine STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(engine PUBLIC kineo::compiled)
export(TARGETS engine FILE engine.cmake)
