find_package(Python3 COMPONENTS Interpreter)
foreach(browser chromium firefox)
  set(name browser/${browser})
  if(Python3_FOUND)
    add_test(NAME ${name}
             COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/report_test.py" ${browser}
                     "$<TARGET_FILE:texsim>" "${TEXSIM_SHARED_DIR}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
  else()
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${name}, for want of python3")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  endif()
endforeach()
