# The suites of a cross build for Windows, which scripts/windows runs under Wine. It sets TEXSIM_WINE,
# and TEXSIM_HOST_BUILD to a build for Linux. The browser, RenderDoc and package suites stay on Linux.

# Where Wine has the files of Linux.
set(drive Z:)

# The linker's --wrap would also catch the static libraries, so our own calls are renamed instead.
set(counted "${CMAKE_CURRENT_BINARY_DIR}/libcounted.a")
add_custom_command(OUTPUT "${counted}" DEPENDS texsim_internal VERBATIM
                   COMMAND "${CMAKE_OBJCOPY}" --remove-section=.drectve
                           --redefine-sym malloc=__wrap_malloc --redefine-sym calloc=__wrap_calloc
                           --redefine-sym realloc=__wrap_realloc
                           $<TARGET_FILE:texsim_internal> "${counted}")
add_custom_target(counted_library DEPENDS "${counted}")
target_link_libraries(test_support PUBLIC "${counted}")
target_link_options(test_support PUBLIC -s LINKER:--undefined=__wrap_malloc)
# Optimising the tests takes longer than running them.
target_compile_options(test_support PRIVATE -O1 INTERFACE -O0)

# The program's manifest, so that fopen and remove take UTF-8 here too.
add_library(test_manifest OBJECT "${PROJECT_SOURCE_DIR}/sim/texsim.rc")

set(wrapper "${PROJECT_BINARY_DIR}/texsim-under-wine")
file(WRITE "${wrapper}" "#!/bin/sh\nexec '${TEXSIM_WINE}' '${PROJECT_BINARY_DIR}/texsim.exe' \"$@\"\n")
execute_process(COMMAND chmod +x "${wrapper}")

add_custom_target(windows_tests)
add_dependencies(windows_tests texsim)

function(add_windows_suite name target source)
  file(STRINGS "${source}" scripts REGEX "\"bash\"")
  if(scripts)
    # Wine has no bash, so the suite stays a Linux program, and is given texsim.exe to test.
    add_test(NAME ${name} COMMAND env TEXSIM_TEST_WINDOWS=1 "TEXSIM_TEST_PROGRAM=${wrapper}"
                                  "${TEXSIM_HOST_BUILD}/tests/${target}")
  else()
    add_executable(${target} "${source}" $<TARGET_OBJECTS:test_manifest>)
    target_link_libraries(${target} PRIVATE test_support)
    add_dependencies(${target} counted_library)
    add_dependencies(windows_tests ${target})
    add_test(NAME ${name} COMMAND "${TEXSIM_WINE}" $<TARGET_FILE:${target}>)
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_test(NAME package/windows_zip
         COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/package/windows_zip.sh" "${TEXSIM_WINE}"
                 "${PROJECT_BINARY_DIR}" "${TEXSIM_HOST_BUILD}/texsim")
