kineo_add_tests(stress SOURCES allocation_test.cpp match_test.cpp soak_test.cpp ../support/heap.cpp
                LIBRARIES Threads::Threads)
set_source_files_properties(../support/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# kineo_add_match(NAME FLAG...) is the match alone, built on demand with other flags.
function(kineo_add_match name)
    kineo_add_test_program(${name} SOURCES match_test.cpp LIBRARIES Threads::Threads HEADER_ONLY)
    set_target_properties(kineo-test-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    target_compile_options(kineo-test-${name} PRIVATE ${ARGN})
    target_link_options(kineo-test-${name} PRIVATE ${ARGN})
endfunction()

kineo_add_match(match-plain -O0)
kineo_add_match(match-optimised -O3 -ffp-contract=fast $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
kineo_add_match(match-threads -fsanitize=thread)
