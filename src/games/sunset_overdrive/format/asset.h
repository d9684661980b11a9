/* An asset: a wrapper, stored or LZ4, round a DAT1 and the bytes after it. A DAT1 holds tagged
 * sections and the strings that they refer to. An HD stream has neither. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_ASSET_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_ASSET_H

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

#define SUNSET_WRAPPER_SIZE 36

#define SUNSET_TYPE_TEXTURE UINT32_C(0x61F99799)
#define SUNSET_TYPE_ZONE UINT32_C(0xD79E37F9)
#define SUNSET_TYPE_MODEL UINT32_C(0x6AE15C79)
#define SUNSET_TYPE_MATERIAL UINT32_C(0xBDC826B8)
#define SUNSET_TYPE_TEMPLATE UINT32_C(0xE79C1DD5)

typedef struct sunset_wrapper {
    uint32_t type;
    uint32_t dat1_size, tail_size; /* the body, once decoded */
    bool compressed;
    byte_span body; /* as stored; as much of it as was given */
} sunset_wrapper;

bool sunset_read_wrapper(byte_span start, sunset_wrapper *wrapper, texsim_error *error);

/* `*body` is the wrapper's own if that is stored, and otherwise all of `scratch`. */
bool sunset_unwrap(const sunset_wrapper *wrapper, buffer *scratch, byte_span *body,
                   texsim_error *error);
/* The same for the DAT1 alone, or as much of it as fits in `room`. The body may be cut short. */
bool sunset_unwrap_start(const sunset_wrapper *wrapper, uint8_t *room, size_t room_size,
                         byte_span *body, texsim_error *error);

/* Unwraps a whole asset, which must be of `type`, and opens its DAT1. */
bool sunset_open_asset(byte_span file, uint32_t type, buffer *scratch, dat1 *container,
                       texsim_error *error);

/* The id of the asset at a path, which ignores letter case and the kind and number of slashes. */
uint32_t sunset_asset_id(const char *path);

#endif
