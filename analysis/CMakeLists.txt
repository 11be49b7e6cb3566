find_package(fmt 9 REQUIRED)
find_path(DARTFIELD_KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)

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
    pattern/analyzer.cpp
    pattern/cells.cpp
    pattern/close_up.cpp
    pattern/fourier.cpp
    pattern/pairs.cpp
    pattern/power.cpp
    pattern/spectrum.cpp
    pattern/windows.cpp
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
# KissFFT's C++ version is a header alone. Without the flag, each of its products is tested for NaN.
target_include_directories(dartfield_analysis SYSTEM PRIVATE ${DARTFIELD_KISSFFT_INCLUDE_DIR})
set_source_files_properties(pattern/fourier.cpp PROPERTIES COMPILE_OPTIONS
    $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
