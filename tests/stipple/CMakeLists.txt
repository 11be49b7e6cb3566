dartfield_add_test(stipple SOURCES stipple_test.cpp LIBRARIES dartfield::dartfield)
