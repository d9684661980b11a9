file(GLOB sources CONFIGURE_DEPENDS *.c)

file(GLOB commands RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_command.c)
list(TRANSFORM commands REPLACE "(.*)\\.c" "COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

add_executable(texsim ${sources})
set_target_properties(texsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(texsim PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
# Through the installed form of the library, the program can reach only the public API.
target_link_libraries(texsim PRIVATE texsim_static)
