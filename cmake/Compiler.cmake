# Flags for everything that the project compiles.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(WIN32)
  enable_language(RC)
endif()
if(MSVC)
  add_compile_options(/W3 /utf-8 /fp:precise)
  return()
endif()

# libuv's header needs the POSIX types that strict C11 hides.
add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
if(MINGW)
  # A printf that follows the standard, and a windows.h without most of its macros.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 WIN32_LEAN_AND_MEAN NOGDI NOMINMAX)
endif()
# A fused multiply-add rounds differently, and results must not depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla -Wundef)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Messages are cut to fit their buffers on purpose.
  add_compile_options(-Wno-format-truncation)
endif()
if(MINGW)
  # Its isnan and isfinite set this off for every double.
  add_compile_options(-Wno-float-conversion)
endif()
if(TEXSIM_TESTS)
  # The tests run with the assertions on, whatever the build type.
  add_compile_options(-UNDEBUG)
endif()
if(TEXSIM_WERROR)
  add_compile_options(-Werror)
endif()
if(TEXSIM_SANITIZE)
  add_compile_options(-fsanitize=${TEXSIM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TEXSIM_SANITIZE})
endif()
if(TEXSIM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
