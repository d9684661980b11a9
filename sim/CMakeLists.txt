file(GLOB sources CONFIGURE_DEPENDS *.c)

file(GLOB commands RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_command.c)
list(TRANSFORM commands REPLACE "(.*)\\.c" "COMMAND(\\1)\n")
string(JOIN "" commands ${commands})
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

add_executable(texsim ${sources})
set_target_properties(texsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# The program sees the public headers alone.
target_include_directories(texsim PRIVATE "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(texsim texsim_internal)
target_link_libraries(texsim PRIVATE $<TARGET_FILE:texsim_internal> texsim_dependencies)
