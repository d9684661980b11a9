file(GLOB sources CONFIGURE_DEPENDS *.c)

# bench/NAME_rows.c is the group of rows called NAME.
file(GLOB groups RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *_rows.c)
list(TRANSFORM groups REPLACE "(.*)_rows\\.c" "GROUP(\\1)\n")
string(JOIN "" groups ${groups})
file(CONFIGURE OUTPUT groups.inc CONTENT "${groups}")

add_executable(texsim_bench ${sources})
target_include_directories(texsim_bench PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(texsim_bench PRIVATE texsim_internal)
target_link_options(texsim_bench PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
set(places BINARY_DIR="${PROJECT_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
           SHARED_DIR="${TEXSIM_SHARED_DIR}")
set_source_files_properties(main.c process.c out_rows.c PROPERTIES COMPILE_DEFINITIONS "${places}")
add_dependencies(texsim_bench texsim)
