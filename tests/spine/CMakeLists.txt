# spine-cpp has a licence of its own, so the driver is tested against a stand-in, in both of spine-cpp's styles.
foreach(name spine spine-references)
    kineo_add_tests(${name} SOURCES driver_test.cpp HEADER_ONLY)
    target_include_directories(kineo-test-${name} PRIVATE stand_in)
endforeach()
target_compile_definitions(kineo-test-spine-references PRIVATE KINEO_SPINE_REFERENCES)
