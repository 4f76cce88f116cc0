find_package(benchmark REQUIRED)
if(NOT TARGET kineo_entt)
    message(FATAL_ERROR "The benchmarks compare with EnTT, which was not found: set KINEO_ENTT_PREFIX")
endif()

# One program for each file, so that what the compiler inlines in one does not depend on the others.
add_custom_target(kineo-benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE _bench "" name ${name})
    add_executable(kineo-bench-${name} ${source})
    target_include_directories(kineo-bench-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(kineo-bench-${name} PRIVATE kineo_entt kineo::io kineo::aseprite kineo::sfml kineo_warnings
                                                      benchmark::benchmark_main)
    add_dependencies(kineo-benchmarks kineo-bench-${name})
endforeach()
