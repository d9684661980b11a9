# The exporter's tests: against a stand-in for RenderDoc's module, and against the real one.

# The system's Python, which is the one that a distribution builds RenderDoc's module for.
find_program(RENDERDOC_PYTHON python3 HINTS /usr/bin)

# Where something is missing, the test says what. It fails if the environment insists on it.
function(add_missing_test name missing)
  string(JOIN ", " missing ${missing})
  set(notice "skipped: ${name}, for want of ${missing}")
  message(STATUS "${notice}")
  add_test(NAME ${name} COMMAND sh -c
           "echo '${notice}'; test -z \"$TEXSIM_REQUIRE_RENDERDOC\" && exit 77")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Neither Python nor a graphics driver is ours to sanitise.
if(TEXSIM_SANITIZE)
  return()
endif()

if(RENDERDOC_PYTHON)
  add_test(NAME renderdoc/exporter
           COMMAND "${RENDERDOC_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/exporter_test.py")
  execute_process(COMMAND "${RENDERDOC_PYTHON}" -c "import renderdoc"
                  RESULT_VARIABLE import_status OUTPUT_QUIET ERROR_QUIET)
else()
  add_missing_test(renderdoc/exporter python3)
endif()

find_package(Vulkan QUIET)
find_program(GLSLANG glslangValidator)
find_path(RENDERDOC_INCLUDE_DIR renderdoc_app.h)
set(manifests /usr/share/vulkan /usr/local/share/vulkan /etc/vulkan)
find_file(RENDERDOC_LAYER renderdoc_capture.json PATHS ${manifests} PATH_SUFFIXES implicit_layer.d)
find_file(LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
          PATHS ${manifests} PATH_SUFFIXES icd.d)

set(missing "")
macro(need package)
  if(NOT (${ARGN}))
    list(APPEND missing ${package})
  endif()
endmacro()
need(python3-renderdoc import_status EQUAL 0)
need(librenderdoc-dev RENDERDOC_INCLUDE_DIR)
need(renderdoccmd RENDERDOC_LAYER)
need(libvulkan-dev Vulkan_FOUND)
need(mesa-vulkan-drivers LAVAPIPE)
need(glslang-tools GLSLANG)
if(missing)
  add_missing_test(renderdoc/capture "${missing}")
  return()
endif()

function(add_shader output source)
  add_custom_command(OUTPUT ${output} DEPENDS ${source} VERBATIM
                     COMMAND "${GLSLANG}" --quiet -V ${ARGN} -o ${output}
                             "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  target_sources(render_frames PRIVATE ${output})
endfunction()

add_executable(render_frames gpu.c renderer.c render_frames.c)
target_include_directories(render_frames SYSTEM PRIVATE "${RENDERDOC_INCLUDE_DIR}")
target_link_libraries(render_frames PRIVATE texsim_internal Vulkan::Vulkan ${CMAKE_DL_LIBS})
add_shader(asset.spv asset.vert)
add_shader(asset_Gbuf.spv asset.frag -DPASS_MARK=asset_Gbuf)
add_shader(asset_Velo.spv asset.frag -DPASS_MARK=asset_Velo)

add_executable(renderdoc_capture_test capture_suite.c)
target_link_libraries(renderdoc_capture_test PRIVATE test_support)
add_dependencies(renderdoc_capture_test render_frames texsim)
add_test(NAME renderdoc/capture
         COMMAND renderdoc_capture_test $<TARGET_FILE:render_frames> "${CMAKE_CURRENT_BINARY_DIR}"
                 "${RENDERDOC_PYTHON}")
set_tests_properties(renderdoc/capture PROPERTIES TIMEOUT 600
                     ENVIRONMENT "VK_ICD_FILENAMES=${LAVAPIPE}")
