# The font of the pictures, which is compiled in. DejaVu Sans carries its licence in its own
# name table, and the package's copy of that is installed too.

find_file(TEXSIM_FONT DejaVuSans.ttf DOC "DejaVuSans.ttf, the font of the pictures"
          PATHS /usr/share/fonts /usr/local/share/fonts ENV CONDA_PREFIX ENV MINGW_PREFIX
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype fonts share/fonts/TTF
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT EXISTS "${TEXSIM_FONT}")
  message(FATAL_ERROR "The font DejaVuSans.ttf was not found. Install it (on Debian and Ubuntu: "
                      "apt-get install fonts-dejavu-core), or give its path with -DTEXSIM_FONT=FILE.")
endif()
find_file(TEXSIM_FONT_LICENCE NAMES copyright LICENSE DOC "The font's licence, to install"
          PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts
                /usr/share/licenses/ttf-dejavu
          NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

# In a source of its own, so that no change to ours compiles or lints those bytes again.
file(READ "${TEXSIM_FONT}" font_digits HEX)
string(SHA1 font_hash "${font_digits}")
set(font_source "${PROJECT_BINARY_DIR}/font_${font_hash}.c")
if(NOT EXISTS "${font_source}")
  string(REGEX REPLACE "(..)" "0x\\1," font_bytes "${font_digits}")
  file(WRITE "${font_source}" "const unsigned char font_file[] = {${font_bytes}};\n")
endif()
target_sources(texsim_objects PRIVATE "${font_source}")

include(GNUInstallDirs)
if(TEXSIM_FONT_LICENCE)
  install(FILES "${TEXSIM_FONT_LICENCE}" RENAME font-licence.txt TYPE DOC)
endif()
