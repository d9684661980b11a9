# texsim_embed(TARGET FILE...) turns each file into the bytes of an array initialiser, which the
# target's sources include as "embedded/NAME.inc". Run as a script, it converts INPUT to OUTPUT.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  file(WRITE "${OUTPUT}" "${bytes}\n")
  return()
endif()

# For a linter, which needs them without a build.
add_custom_target(embedded_files)

function(texsim_embed target)
  foreach(input IN LISTS ARGN)
    get_filename_component(name "${input}" NAME)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc")
    add_custom_command(OUTPUT "${output}" DEPENDS "${input}" VERBATIM
                       COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}"
                               -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target}_embedded DEPENDS ${outputs})
  add_dependencies(${target} ${target}_embedded)
  add_dependencies(embedded_files ${target}_embedded)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
