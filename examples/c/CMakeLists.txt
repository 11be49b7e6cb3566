enable_language(C)

add_executable(example-scatter scatter.c)
dartfield_configure(example-scatter)
set_target_properties(example-scatter PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(example-scatter PRIVATE dartfield::c)
add_test(NAME example-scatter COMMAND example-scatter)
set_tests_properties(example-scatter PROPERTIES PASS_REGULAR_EXPRESSION "^[0-9.]+ [0-9.]+\n")
