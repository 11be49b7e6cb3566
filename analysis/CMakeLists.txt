find_package(fmt 9 REQUIRED)

add_library(dartfield_analysis check.cpp gap_search.cpp neighbourhood.cpp point_tree.cpp)
add_library(dartfield::analysis ALIAS dartfield_analysis)
dartfield_configure(dartfield_analysis)
target_link_libraries(dartfield_analysis
    PUBLIC dartfield::dartfield
    PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
