# Built here too, so that the manual's example gets the project's warnings and its linter.
add_executable(embed_example "${PROJECT_SOURCE_DIR}/docs/embed.c")
target_link_libraries(embed_example PRIVATE texsim_static)

# A sanitised or instrumented library needs a runtime that a stranger's project would not link.
if(NOT TEXSIM_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "coverage")
  add_test(NAME package/install
           COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/install.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
endif()
