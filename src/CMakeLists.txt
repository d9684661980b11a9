file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB page_files CONFIGURE_DEPENDS report/page/*)

add_library(texsim_objects OBJECT ${sources})
target_compile_definitions(texsim_objects PRIVATE TEXSIM_BUILDING)
target_include_directories(texsim_objects PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(texsim_objects PUBLIC texsim_dependencies)
texsim_embed(texsim_objects ${page_files})

# For the tests and benchmarks, which reach past the public API.
add_library(texsim_internal STATIC)
target_link_libraries(texsim_internal PUBLIC texsim_objects)
