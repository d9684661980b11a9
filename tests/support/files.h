/* Files for tests. Every string and span returned here lasts until the suite exits, when the
 * scratch folder is removed too. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "base/bytes.h"

const char *test_text(const char *format, ...) TEXSIM_PRINTF(1, 2);

/* A path in the suite's scratch folder, whose own name has a space and an accent. */
const char *scratch_path(const char *name);
/* These make any missing folders, and return the path. */
const char *scratch_write(const char *name, byte_span bytes);
const char *scratch_write_text(const char *name, const char *text);
/* These return the path too, and skip the test on Windows. */
const char *scratch_link(const char *name, const char *target);
const char *scratch_pipe(const char *name);

const char *source_path(const char *name);
/* Skips the test if the folder of real files is absent. */
const char *shared_path(const char *name);

byte_span read_bytes(const char *path);
const char *read_text(const char *path);

#endif
