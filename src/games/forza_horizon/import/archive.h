/* Reading a GeoChunk archive from its files. */
#ifndef GAMES_FORZA_HORIZON_IMPORT_ARCHIVE_H
#define GAMES_FORZA_HORIZON_IMPORT_ARCHIVE_H

#include "games/forza_horizon/format/geochunk.h"

enum { GEOCHUNK_LIST_NAME_SIZE = 64 };

/* Whether a file is named as an archive is; if so, gives the name of the list that lies beside it.
 */
bool geochunk_list_name(const char *archive_name, char list_name[GEOCHUNK_LIST_NAME_SIZE]);

/* Reads only the table. With no `list_path` the entries have no names. */
bool geochunk_read(const char *path, const char *list_path, geochunk *archive, texsim_error *error);

/* One thread's memory. Starts zeroed. */
typedef struct geochunk_reader {
    decompressor decompressor;
    buffer stored, content;
} geochunk_reader;

/* Leaves the entry's bytes in `r->content`. */
bool geochunk_read_entry(geochunk_reader *r, const char *path, const geochunk_entry *entry,
                         texsim_error *error);
void geochunk_reader_free(geochunk_reader *r);

#endif
