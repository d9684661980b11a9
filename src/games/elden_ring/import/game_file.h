/* Finding the game's files, and reading no more of them than is wanted. */
#ifndef GAMES_ELDEN_RING_IMPORT_GAME_FILE_H
#define GAMES_ELDEN_RING_IMPORT_GAME_FILE_H

#include "base/arena.h"
#include "games/elden_ring/format/dcx.h"
#include "io/install.h"

/* One thread's memory. Starts zeroed. */
typedef struct game_reader {
    decompressor decoder;
    buffer stored, decoded;
    arena kept; /* for what the thread's jobs make */
} game_reader;

void game_reader_free(game_reader *r);

/* All of a file's content, which lasts until the reader's next use. */
bool game_file_read(game_reader *r, const char *path, byte_span *content, texsim_error *error);

/* A file whose content is read in a few places. It borrows the reader, and needs no closing. */
typedef struct game_file {
    game_reader *reader;
    const char *path;
    dcx_header header;
    uint64_t start, stored_size; /* of its bytes on disk */
    uint64_t size;         /* of the content; the first read corrects it for a file wrapped twice */
    byte_span window;      /* what was decoded last */
    uint64_t window_at;    /* in the content */
    uint64_t decoded_size; /* in all, so far */
} game_file;

/* Reads and checks the DCX header, if there is one. */
bool game_file_open(game_file *file, game_reader *r, const char *path, texsim_error *error);
/* The same for a member of an archive: `size` bytes from `start` on. */
bool game_file_open_part(game_file *file, game_reader *r, const char *path, uint64_t start,
                         uint64_t size, texsim_error *error);

/* Of a Kraken file this decodes only the blocks that hold the range, and of any other all. `bytes`
 * is short if the content ends first, and lasts until the next call. Read the start first. */
bool game_file_read_at(game_file *file, uint64_t offset, uint64_t size, byte_span *bytes,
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
