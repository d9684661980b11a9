find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  add_test(NAME browser/report COMMAND "${CMAKE_COMMAND}" -E echo "skipped: browser/report, for want of python3")
  set_tests_properties(browser/report PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

add_test(NAME browser/report
         COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/report_test.py"
                 "$<TARGET_FILE:texsim>" "${TEXSIM_SHARED_DIR}")
set_tests_properties(browser/report PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
