/* Packing assets into one archive and its layout.csv, for the demo and the tests. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_ARCHIVE_WRITE_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_ARCHIVE_WRITE_H

#include "base/bytes.h"

#define SUNSET_FIRST_ARCHIVE "g00s000"

/* Starts zeroed. */
typedef struct sunset_archive {
    buffer bytes, layout;
    size_t listed; /* how many of the bytes have a row in the layout */
} sunset_archive;

/* Gives the bytes appended since the last call a row, as the asset at `path` or its HD stream. */
bool sunset_archive_list(sunset_archive *archive, const char *path, bool stream,
                         texsim_error *error);

void sunset_archive_free(sunset_archive *archive);

#endif
