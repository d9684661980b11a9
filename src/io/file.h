/* Reading files and folders, through libuv. Safe on any thread. */
#ifndef IO_FILE_H
#define IO_FILE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"

typedef enum file_kind { FILE_ABSENT, FILE_REGULAR, FILE_DIRECTORY, FILE_SPECIAL } file_kind;

typedef struct file_info {
    file_kind kind;
    uint64_t size;
    int64_t modified; /* nanoseconds since 1970 */
} file_info;

/* Follows links. What cannot be examined is absent. */
file_info file_examine(const char *path);

/* Call this before opening a file that was taken from a folder, and not named by the user: opening
 * a pipe waits for a writer. An absent file passes, and is left for the opening to report. */
bool file_require_regular(const char *path, texsim_error *error);

/* Fails if writing `output` would replace `input`, a file that the user did not name. `output` may
 * be NULL. */
bool file_spare(const char *input, const char *output, texsim_error *error);

/* These replace the content of `out`. A file larger than `limit` is refused. */
bool file_read(const char *path, uint64_t limit, buffer *out, texsim_error *error);
/* Gives fewer bytes if the file ends first. */
bool file_read_range(const char *path, uint64_t offset, uint64_t size, buffer *out,
                     texsim_error *error);

/* For a file that is read in pieces, and may be a pipe. */
typedef struct file_input {
    int handle;
    const char *path; /* borrowed */
    file_info info;
} file_input;

#define FILE_NEXT (-1)

bool file_open(file_input *file, const char *path, texsim_error *error);
/* Reads at `offset`, or with FILE_NEXT in sequence. `*got` is short only at the end of the file. */
bool file_read_into(file_input *file, int64_t offset, void *data, size_t size, size_t *got,
                    texsim_error *error);
/* Appends all that is left. A file larger than `limit` is refused. */
bool file_read_rest(file_input *file, uint64_t limit, buffer *out, texsim_error *error);
void file_close(file_input *file);

typedef struct directory_entry {
    const char *name;
    bool is_directory;
} directory_entry;

/* Sorted by name, without pipes, sockets and devices. Starts zeroed, and is freed whether or not
 * the listing succeeded. */
typedef struct directory_listing {
    ARRAY(directory_entry) entries;
    arena names;
} directory_listing;

bool directory_list(const char *path, directory_listing *listing, texsim_error *error);
void directory_listing_free(directory_listing *listing);

#endif
