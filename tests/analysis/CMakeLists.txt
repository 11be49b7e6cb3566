dartfield_add_test(analysis SOURCES check_test.cpp LIBRARIES dartfield::analysis)
