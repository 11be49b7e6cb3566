dartfield_add_test(analysis
    SOURCES analyze_test.cpp check_test.cpp space_test.cpp
    LIBRARIES dartfield::analysis)
