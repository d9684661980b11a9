find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Python 3 was not found, so report.html is not tested in a browser")
  return()
endif()

add_test(NAME browser/report
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/report_test.py"
                 "$<TARGET_FILE:texsim>" "${TEXSIM_SHARED_DIR}")
set_tests_properties(browser/report PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
