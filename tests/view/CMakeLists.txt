# The real window under Xvfb, driven by mouse and keys, and screenshots without a display.
add_test(NAME view
         COMMAND ${DARTFIELD_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST view PROPERTY ENVIRONMENT
    DARTFIELD_PROGRAM=$<TARGET_FILE:dartfield_cli>
    DARTFIELD_VIEWER=$<TARGET_FILE:dartfield_view>)

foreach(tool Xvfb xdotool xclip)
    find_program(DARTFIELD_${tool} ${tool})
    if(NOT DARTFIELD_${tool} OR NOT DARTFIELD_TEST_PYTHON)
        message(STATUS "No ${tool}, or no Python for tests: the viewer's tests will not run")
        set_property(TEST view PROPERTY DISABLED ON)
    endif()
endforeach()
