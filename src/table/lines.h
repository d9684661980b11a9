/* The lines of a file or of bytes in memory, whichever way they end. */
#ifndef TABLE_LINES_H
#define TABLE_LINES_H

#include "base/limits.h"
#include "io/file.h"
#include "texsim/monitor.h"

#define LIMIT_ROW_BYTES (1 * MIB)

/* Start it with `name` and either `file` or `unread`, and free `window` afterwards. */
typedef struct line_source {
    const char *name;
    file_input *file;
    byte_span unread;
    const texsim_monitor *monitor;

    /* The current line, which the caller may write on. It ends in a NUL; NULL after the last. */
    char *text;
    size_t size;
    const char *ending; /* what the NUL replaced */
    uint64_t number;

    buffer window; /* has a NUL after its last byte */
    size_t position;
    uint64_t bytes_read;
    bool exhausted;
} line_source;

bool lines_next(line_source *lines, texsim_error *error);

#endif
