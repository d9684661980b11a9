cmake_minimum_required(VERSION 3.18)

file(STRINGS include/texsim/api.h version_line REGEX "define TEXSIM_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(texsim VERSION ${version} LANGUAGES C
        DESCRIPTION "Texture-streaming simulator")

option(TEXSIM_TESTS "Build the tests, which need cmocka" OFF)
option(TEXSIM_BENCH "Build the benchmarks" OFF)
option(TEXSIM_FUZZ "Build the libFuzzer targets, which need Clang and TEXSIM_TESTS" OFF)
option(TEXSIM_WERROR "Treat warnings as errors" OFF)
set(TEXSIM_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")
set(TEXSIM_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Real files for the tests and benchmarks; what needs them is skipped without it")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

add_subdirectory(src)
include(cmake/Font.cmake)
add_subdirectory(sim)
include(cmake/Install.cmake)

if(TEXSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TEXSIM_BENCH)
  add_subdirectory(bench)
endif()
