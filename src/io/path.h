/* Paths as text. The caller frees each `char *`. */
#ifndef IO_PATH_H
#define IO_PATH_H

#include "texsim/error.h"

bool path_is_absolute(const char *path);
/* The part after the last slash or backslash. */
const char *path_name(const char *path);
/* Whether a relative path, from any system, stays inside the folder that it is joined to. */
bool path_stays_inside(const char *path);

/* Turns backslashes into slashes, which every system takes, and returns `path`. */
char *path_use_slashes(char *path);

/* An absolute `name`, or a NULL `directory`, gives `name`. */
char *path_join(const char *directory, const char *name, texsim_error *error);
/* "." if the path has no folder. */
char *path_parent(const char *path, texsim_error *error);
/* An existing path made absolute, with its links followed and slashes between its parts. */
char *path_resolve(const char *path, texsim_error *error);
/* The way from one existing folder to an existing path; absolute if they share only the root,
 * or are on different drives. */
char *path_relative(const char *from, const char *to, texsim_error *error);

#endif
