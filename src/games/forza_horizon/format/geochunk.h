/* The GeoChunk archives (.minizip), and the text files that name their entries. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_GEOCHUNK_H
#define GAMES_FORZA_HORIZON_FORMAT_GEOCHUNK_H

#include "base/arena.h"
#include "base/array.h"
#include "codec/decompress.h"

#define GEOCHUNK_MAGIC "PGZP"

enum { GEOCHUNK_HEADER_BYTES = 32, GEOCHUNK_VERSION = 101, GEOCHUNK_OLD_VERSION = 100 };

/* The methods that are read. An entry may have another. */
enum { GEOCHUNK_STORED = 0, GEOCHUNK_DEFLATE = 8, GEOCHUNK_LZ4 = 31 };

typedef struct geochunk_entry {
    const char *name; /* with backslashes; NULL until the names are read */
    uint64_t offset;
    uint64_t stored; /* without padding */
    uint32_t size;
    uint32_t method;
} geochunk_entry;

/* Starts zeroed, and is freed whatever failed. */
typedef struct geochunk {
    uint32_t version;
    uint32_t entry_count;
    geochunk_entry *entries;
    arena memory;
} geochunk;

bool geochunk_recognise(byte_span head);

/* An archive is too large to read whole: its header says how much of it geochunk_parse needs. */
bool geochunk_table_size(byte_span header, uint64_t file_size, uint64_t *size, texsim_error *error);
bool geochunk_parse(byte_span table, uint64_t file_size, geochunk *archive, texsim_error *error);
/* `text` is the archive's ChunkContentsMiniZip file. */
bool geochunk_parse_names(byte_span text, geochunk *archive, texsim_error *error);
void geochunk_free(geochunk *archive);

/* Fails for a method that is not read. */
bool geochunk_compression(const geochunk_entry *entry, compression *method, texsim_error *error);

typedef struct geochunk_member {
    const char *name;
    uint32_t method;
    uint32_t size;
    byte_span stored; /* already compressed */
} geochunk_member;

/* Appends an archive to an empty buffer, and its list of names to another. */
void geochunk_write(const geochunk_member *members, uint32_t count, buffer *archive, buffer *names);

#endif
