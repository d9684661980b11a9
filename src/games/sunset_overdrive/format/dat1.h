/* DAT1, the container inside every asset: tagged sections, and the strings that they refer to. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_DAT1_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_DAT1_H

#include "base/arena.h"
#include "base/bytes.h"

#define DAT1_MAGIC "1TAD"
#define DAT1_HEADER_SIZE 16
#define DAT1_SECTION_RECORD_SIZE 12
#define LIMIT_DAT1_STRING_BYTES 1024

/* Borrows its bytes. */
typedef struct dat1 {
    byte_span bytes; /* without whatever follows the container */
    uint32_t type;
    uint32_t section_count;
    byte_span strings;
} dat1;

bool dat1_is(byte_span bytes);

/* Checks that every section lies inside the container. */
bool dat1_open(byte_span bytes, dat1 *container, texsim_error *error);

/* Empty if there is no such section. */
byte_span dat1_section(const dat1 *container, uint32_t tag);

/* A section that is a table. */
typedef struct dat1_table {
    byte_span bytes;
    size_t record_size;
    uint32_t count;
} dat1_table;

/* An absent section has no records; one that is not whole records fails, under `name`. */
bool dat1_open_table(const dat1 *container, uint32_t tag, const char *name, size_t record_size,
                     dat1_table *records, texsim_error *error);
/* Empty past the last. */
byte_span dat1_record(const dat1_table *records, uint64_t index);

const char *dat1_copy_string(const dat1 *container, uint32_t offset, arena *memory,
                             texsim_error *error);
/* The first of the strings that ends so, or NULL. */
const char *dat1_find_string(const dat1 *container, const char *suffix);

#endif
