# End-to-end tests of the built program, judged by NumPy and SciPy.

# The first Python on the path is often a private one, which cannot see the system's packages.
function(dartfield_python_has_test_packages result python)
    execute_process(COMMAND ${python} -c "import numpy, PIL, pytest, scipy"
                    RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(DARTFIELD_TEST_PYTHON python3 VALIDATOR dartfield_python_has_test_packages)

add_test(NAME cli
         COMMAND ${DARTFIELD_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST cli PROPERTY ENVIRONMENT
    DARTFIELD_PROGRAM=$<TARGET_FILE:dartfield_cli>
    DARTFIELD_SANITIZED=$<BOOL:${DARTFIELD_SANITIZE}>)
if(NOT DARTFIELD_TEST_PYTHON)
    message(STATUS "No Python with NumPy, SciPy, Pillow and pytest: the cli tests will not run")
    set_property(TEST cli PROPERTY DISABLED ON)
endif()
