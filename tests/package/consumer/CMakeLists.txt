# A project of its own that uses the installed package.
cmake_minimum_required(VERSION 3.18)
project(consumer C CXX)
find_package(texsim 99 QUIET)
if(texsim_FOUND)
  message(FATAL_ERROR "the package claims to be a version that does not exist yet")
endif()
find_package(texsim 0.1 REQUIRED)

add_executable(with_shared "${EXAMPLE}")
target_link_libraries(with_shared PRIVATE texsim::texsim)
add_executable(with_static "${EXAMPLE}")
target_link_libraries(with_static PRIVATE texsim::static)

# As C++, each header stands alone and its functions link.
file(GLOB headers "${CMAKE_PREFIX_PATH}/include/texsim/*.h")
set_source_files_properties(${headers} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-xc++")
file(WRITE "${CMAKE_BINARY_DIR}/main.cpp"
     "#include <texsim/options.h>\nint main() { return texsim_options_default().fps == 60 ? 0 : 1; }\n")
add_executable(from_cpp "${CMAKE_BINARY_DIR}/main.cpp" ${headers})
target_compile_options(from_cpp PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(from_cpp PRIVATE texsim::texsim)
