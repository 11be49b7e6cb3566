find_package(Catch2 REQUIRED)

if(Catch2_VERSION VERSION_LESS 3)
    add_library(dartfield_test_main STATIC main.cpp)
    dartfield_configure(dartfield_test_main)
    target_link_libraries(dartfield_test_main PUBLIC Catch2::Catch2)
else()
    add_library(dartfield_test_main INTERFACE)
    target_link_libraries(dartfield_test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One Catch2 program, `test-<name>`, and its CTest entry.
function(dartfield_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${arg_SOURCES})
    dartfield_configure(test-${name})
    target_link_libraries(test-${name} PRIVATE dartfield_test_main ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND test-${name})
    # A program that lacks its hardware or its data exits with this code, and is listed as skipped.
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_subdirectory(sampler)
add_subdirectory(analysis)
add_subdirectory(io)
add_subdirectory(cli)
