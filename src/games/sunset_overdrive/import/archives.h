/* An install's layout and the archives that it names. */
#ifndef GAMES_SUNSET_OVERDRIVE_IMPORT_ARCHIVES_H
#define GAMES_SUNSET_OVERDRIVE_IMPORT_ARCHIVES_H

#include "games/sunset_overdrive/format/layout.h"
#include "io/install.h"

typedef struct archive {
    install_file file; /* without a path if it is absent */
    uint64_t size;
} archive;

/* Starts zeroed, and is closed whether or not opening succeeded. */
typedef struct archive_set {
    install *game;
    const char *layout_path;
    sunset_layout layout;
    archive *archives; /* by the layout's index */
} archive_set;

bool archives_open(archive_set *set, const char *directory, texsim_error *error);
void archives_close(archive_set *set);

/* The asset's first copy in an archive that is there, else its first copy; NULL if it has none. */
const sunset_entry *archives_find(const archive_set *set, sunset_kind kind, const char *path);

static inline const archive *archives_holder(const archive_set *set, const sunset_entry *entry)
{
    return &set->archives[entry->archive];
}

/* These two are for an entry whose archive is there, and are safe on any thread. */
bool archives_check_entry(const archive_set *set, const sunset_entry *entry, texsim_error *error);
bool archives_read(const archive_set *set, const sunset_entry *entry, uint64_t at_most, buffer *out,
                   texsim_error *error);

#endif
