/* The wrapper round every asset but an HD stream: a DAT1 and the bytes after it, stored or LZ4. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_ASSET_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_ASSET_H

#include "games/sunset_overdrive/format/dat1.h"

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
