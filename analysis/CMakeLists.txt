find_package(fmt 9 REQUIRED)

add_library(dartfield_analysis
    body.cpp
    check.cpp
    check_box.cpp
    check_solid.cpp
    check_subset.cpp
    check_surface.cpp
    facet.cpp
    gap_search.cpp
    inset_search.cpp
    neighbourhood.cpp
    point_tree.cpp
    polyhedron.cpp
    surface_search.cpp
    survey.cpp
    team.cpp
    units.cpp)
add_library(dartfield::analysis ALIAS dartfield_analysis)
dartfield_configure(dartfield_analysis)
target_link_libraries(dartfield_analysis
    PUBLIC dartfield::dartfield
    PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
