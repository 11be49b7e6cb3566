dartfield_add_test(analysis SOURCES check_test.cpp space_test.cpp LIBRARIES dartfield::analysis)
