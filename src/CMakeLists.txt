file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB page_files CONFIGURE_DEPENDS report/page/* games/*/check/page/*)

add_library(texsim_objects OBJECT ${sources})
target_compile_definitions(texsim_objects PRIVATE TEXSIM_BUILDING)
target_include_directories(texsim_objects PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(texsim_objects PUBLIC texsim_dependencies)
texsim_embed(texsim_objects ${page_files})

# For the tests and benchmarks, which reach past the public API.
add_library(texsim_internal STATIC EXCLUDE_FROM_ALL)
target_link_libraries(texsim_internal PUBLIC texsim_objects)

# The soname changes only if tests/released/layout_test.c has to.
add_library(texsim_shared SHARED $<TARGET_OBJECTS:texsim_objects>)
target_link_libraries(texsim_shared PRIVATE texsim_dependencies)
set_target_properties(texsim_shared PROPERTIES EXPORT_NAME texsim VERSION ${PROJECT_VERSION}
                                               SOVERSION 1)

# An archive would offer every internal name to its user's linker. Joined into one object first,
# those names can be made local.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT TEXSIM_SANITIZE)
  add_custom_command(OUTPUT texsim.o DEPENDS texsim_objects $<TARGET_OBJECTS:texsim_objects>
                     COMMAND "${CMAKE_LINKER}" -r -o texsim.o $<TARGET_OBJECTS:texsim_objects>
                     COMMAND "${CMAKE_OBJCOPY}" --localize-hidden texsim.o
                     COMMAND_EXPAND_LISTS VERBATIM)
  add_library(texsim_static STATIC texsim.o)
else()
  add_library(texsim_static STATIC $<TARGET_OBJECTS:texsim_objects>)
endif()
if(MINGW)
  # Without the objects' export directives, or every program would export the API, as the DLL does.
  add_custom_command(TARGET texsim_static POST_BUILD VERBATIM
                     COMMAND "${CMAKE_OBJCOPY}" --remove-section=.drectve $<TARGET_FILE:texsim_static>)
endif()
set_target_properties(texsim_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
target_link_libraries(texsim_static INTERFACE $<BUILD_INTERFACE:texsim_dependencies>
                                              "$<INSTALL_INTERFACE:${TEXSIM_SYSTEM_LIBRARIES}>")

foreach(library texsim_shared texsim_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME texsim)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
