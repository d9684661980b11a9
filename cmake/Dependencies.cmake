# The system's libraries, gathered in one target.

find_package(Threads REQUIRED)
if(NOT WIN32)
  find_package(Iconv REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(PACKAGES REQUIRED IMPORTED_TARGET
                  libuv liblz4 libzstd libdeflate jansson expat stb)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(texsim_dependencies INTERFACE)
target_link_libraries(texsim_dependencies INTERFACE
                      PkgConfig::PACKAGES ${CSV_LIBRARY} Threads::Threads
                      $<TARGET_NAME_IF_EXISTS:Iconv::Iconv> $<$<NOT:$<BOOL:${MSVC}>>:m>)

# The same by name, for those who link the installed static library.
set(TEXSIM_SYSTEM_LIBRARIES ${PACKAGES_LIBRARIES} csv m pthread)
list(REMOVE_DUPLICATES TEXSIM_SYSTEM_LIBRARIES)
