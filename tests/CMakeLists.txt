pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c fuzz/*_target.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
if(WIN32)
  include(windows.cmake)
endif()
target_link_libraries(test_support PUBLIC texsim_internal PkgConfig::CMOCKA)
set(places SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}" BINARY_DIR="${drive}${PROJECT_BINARY_DIR}"
           SHARED_DIR="${drive}${TEXSIM_SHARED_DIR}")
set_source_files_properties(support/files.c support/program.c support/damage.c
                            PROPERTIES COMPILE_DEFINITIONS "${places}")

add_library(visible_close OBJECT visible_close.c)
target_compile_definitions(visible_close PRIVATE _GNU_SOURCE)
set_target_properties(visible_close PROPERTIES C_VISIBILITY_PRESET default)
target_link_libraries(visible_close PUBLIC ${CMAKE_DL_LIBS})

# The suites that are worth running under the thread sanitiser.
add_custom_target(threaded_tests)
set(threaded commands/calibrate commands/codecs commands/survey$ commands/sweep commands/validate
             engine/dormant games/.*/import games/elden_ring/check games/elden_ring/fit
             games/forza_horizon/compositor io/parallel loader/ report/backlog report/report$
             scene/instance_feed)
list(JOIN threaded "|" threaded)

# tests/LAYER/MODULE_test.c is the target LAYER_MODULE_test and the test LAYER/MODULE.
file(GLOB_RECURSE suites RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_test.c)
if(NOT WIN32)
  list(REMOVE_ITEM suites program/windows_test.c)
endif()
foreach(source IN LISTS suites)
  string(REGEX REPLACE "_test\\.c$" "" name "${source}")
  string(REPLACE "/" "_" target "${name}_test")
  if(WIN32)
    add_windows_suite(${name} ${target} "${source}")
    continue()
  endif()
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE test_support)
  # Routes our allocations through support/allocation.c, which can fail any one of them.
  target_link_options(${target} PRIVATE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--undefined=__wrap_malloc)
  if(TEXSIM_SANITIZE MATCHES thread)
    target_link_libraries(${target} PRIVATE visible_close)
  endif()
  if(name MATCHES "^(program|released)/")
    add_dependencies(${target} texsim)
  endif()
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(name MATCHES "^(${threaded})")
    set_tests_properties(${name} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${target})
  endif()
endforeach()

if(TEXSIM_FUZZ)
  file(GLOB targets RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/fuzz" CONFIGURE_DEPENDS fuzz/*_target.c)
  list(TRANSFORM targets REPLACE "_target\\.c$" "")
  foreach(name IN LISTS targets)
    add_executable(fuzz_${name} fuzz/entry.c)
    target_compile_definitions(fuzz_${name} PRIVATE TARGET=fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE test_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

if(WIN32)
  return()
endif()

# A folder whose tests need more than cmocka has a list of its own.
file(GLOB lists RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory(${folder})
endforeach()
