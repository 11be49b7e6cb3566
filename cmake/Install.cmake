# What `cmake --install` puts in place, and the package that `find_package(dartfield)` reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dartfield)
set(installed_components "")

# Each library is exported alone, so that a project needs the dependencies of only those it uses.
function(dartfield_install_library component)
    if(NOT TARGET dartfield::${component})
        return()
    endif()
    get_target_property(target dartfield::${component} ALIASED_TARGET)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${component} INSTALL_RPATH $ORIGIN)
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE dartfield:: FILE ${component}-targets.cmake
            DESTINATION ${package_dir})
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/include/dartfield/ OUTPUT_VARIABLE headers)
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dartfield)
    set(installed_components ${installed_components} ${component} PARENT_SCOPE)
endfunction()

dartfield_install_library(dartfield
    dartfield.hpp device.hpp error.hpp map.hpp points.hpp request.hpp space.hpp stipple.hpp)
dartfield_install_library(gl gl.hpp)
dartfield_install_library(analysis analyze.hpp check.hpp)
dartfield_install_library(io io.hpp)
dartfield_install_library(c dartfield.h)

if(DARTFIELD_TOOLS)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    foreach(program dartfield_cli dartfield_view)
        if(TARGET ${program})
            set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
            install(TARGETS ${program})
        endif()
    endforeach()
endif()

set(config ${PROJECT_BINARY_DIR}/cmake/dartfield-config)
configure_file(${CMAKE_CURRENT_LIST_DIR}/dartfield-config.cmake.in ${config}.cmake @ONLY)
# Before 1.0, a minor release may change the C++ interface.
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${package_dir})
