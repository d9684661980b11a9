/* Finding the game's files, and reading no more of them than is wanted. */
#ifndef GAMES_ELDEN_RING_IMPORT_GAME_FILE_H
#define GAMES_ELDEN_RING_IMPORT_GAME_FILE_H

#include "base/arena.h"
#include "games/elden_ring/format/dcx.h"
#include "io/install.h"

#define GAME_FILE_WHOLE UINT64_MAX

/* One thread's memory. Starts zeroed. */
typedef struct game_reader {
    decompressor decoder;
    buffer stored, decoded;
    arena kept; /* for what the thread's jobs make */
} game_reader;

void game_reader_free(game_reader *r);

typedef struct game_content {
    byte_span bytes; /* until the reader's next call */
    bool whole;
} game_content;

/* At least the first `wanted` bytes of the file's content, if it has so many. */
bool game_file_read(game_reader *r, const char *path, uint64_t wanted, game_content *content,
                    texsim_error *error);

/* Keeps a copy of why a file could not be read, so that its job can succeed and the import go on.
 * Fails if the cause is no fault of the file. */
bool game_reader_keep_failure(game_reader *r, const char *path, const texsim_error **failure,
                              texsim_error *error);

/* `path` ends in .dcx. Failing that file, takes the one that a tool has unwrapped. */
bool game_file_find(install *game, const char *path, install_file *found, texsim_error *error);

/* Appends the files that WitchyBND or Yabber has unpacked from the binder at `path`. */
bool game_file_find_unpacked(install *game, const char *path, install_files *members,
                             texsim_error *error);

#endif
