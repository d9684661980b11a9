/* Writing results so that a failure never damages earlier ones.
 *
 * The files of a set are written in a hidden folder beside their places, and renamed into them
 * only when all are whole. The file opened last marks the set as complete: it is put in place
 * last, and its predecessor is taken away first. Sets that end in one folder at the same time,
 * from any processes, take turns, so the folder holds the whole of the last one. */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include "base/bytes.h"

typedef struct output_set output_set;
typedef struct output_file output_file;

/* Creates the folder if necessary. */
output_set *output_set_create(const char *directory, texsim_error *error);

/* `name` may have folders in it, and is refused if it would leave the set's. The set owns the
 * file. */
output_file *output_set_open(output_set *set, const char *name, texsim_error *error);
bool output_set_put(output_set *set, const char *name, byte_span bytes, texsim_error *error);
/* Has the commit remove a file that an earlier result may have left and this one lacks. */
bool output_set_drop(output_set *set, const char *name, texsim_error *error);

bool output_set_commit(output_set *set, texsim_error *error);
/* Discards whatever was not committed. */
void output_set_free(output_set *set);

/* Buffered. */
bool output_write(output_file *file, const void *data, size_t size, texsim_error *error);

/* One whole file. A device or a pipe is written in place. */
bool output_put(const char *path, byte_span bytes, texsim_error *error);

/* With any parents that are missing. */
bool output_make_directory(const char *path, texsim_error *error);

#endif
