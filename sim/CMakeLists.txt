file(GLOB sources CONFIGURE_DEPENDS *.c)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
  list(APPEND sources texsim.rc)
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
endif()

add_executable(texsim ${sources})
set_target_properties(texsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Through the installed form of the library, the program can reach only the public API.
target_link_libraries(texsim PRIVATE texsim_static)
