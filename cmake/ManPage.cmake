# Writes the man page OUTPUT from the --help of PROGRAM, so that the two cannot differ.

function(read_help variable)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${PROGRAM} ${ARGN} --help failed")
  endif()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(page [[.SH NAME
texsim \- texture-streaming simulator
.SH SYNOPSIS
.B texsim
.I COMMAND
.RI [ options ]
.SH DESCRIPTION
Replays a camera path through a game world under the game's texture streaming rule, and reports
which form of each texture is drawn, the memory that takes, and the bytes read and decoded.
Results go to standard output, and progress and warnings to standard error.
.SH COMMANDS
]])

read_help(overview)
string(REGEX MATCHALL "\n  [a-z]+( [a-z-]+)?  " commands "${overview}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  separate_arguments(words UNIX_COMMAND "${command}")
  read_help(help ${words})
  string(REPLACE "\\" "\\e" help "${help}")
  string(REGEX REPLACE "^usage: ([^\n]*)\n\n" ".B \\1\n.PP\n" help "${help}")
  string(REGEX REPLACE "\n  (--[a-z-]+) ([^ \n]*) +" "\n.TP\n.BI \\1 \" \\2\"\n\\\\&" help "${help}")
  string(REGEX REPLACE "\n\n(options[^\n]*:|example:)" "\n.PP\n\\1" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(APPEND page ".SS ${command}\n${help}")
endforeach()

file(WRITE "${OUTPUT}" ".TH TEXSIM 1 \"\" \"texsim ${VERSION}\"\n${page}" [[.SH EXIT STATUS
0 when done; 1 when a limit or check that you set was missed; 2 for bad usage or input.
.SH SEE ALSO
The manual, in
.IR share/doc/texsim .
]])
