kineo_glob_tests(sources .)
kineo_add_tests(stress SOURCES ${sources} ../support/heap.cpp)
set_source_files_properties(../support/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
