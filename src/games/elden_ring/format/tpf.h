/* TPF texture packages: named DDS files. Only tpf_append_name allocates. */
#ifndef GAMES_ELDEN_RING_FORMAT_TPF_H
#define GAMES_ELDEN_RING_FORMAT_TPF_H

#include "base/reader.h"
#include "texture/texture.h"

#define LIMIT_TPF_NAME_BYTES 1024

/* A walk over a package, which it borrows. Descriptors vary in size, so they are read in order. */
typedef struct tpf_package {
    uint32_t count;
    bool utf16; /* of the names; otherwise Shift-JIS */
    reader next;
} tpf_package;

typedef struct tpf_entry {
    byte_span name; /* as stored: see tpf_append_name */
    bool utf16;
    uint8_t format_code, flags; /* the package's own; the DDS header decides the format */
    uint32_t dds_at, dds_size;  /* within the package */
    byte_span dds;
    texture_info texture;
} tpf_entry;

/* All of these take a package whose DCX wrapper has been undone. */
bool tpf_is(byte_span file);

/* Reads the header. A console's package is refused by name. */
bool tpf_open(byte_span file, tpf_package *package, texsim_error *error);
/* Call it `count` times. A texture whose format is not ours comes as PIXEL_UNKNOWN. */
bool tpf_next(tpf_package *package, tpf_entry *entry, texsim_error *error);
/* The same, but leaves `dds` and `texture` empty, so it needs only the package's start. */
bool tpf_next_descriptor(tpf_package *package, tpf_entry *entry, texsim_error *error);
/* As UTF-8, without a NUL. */
bool tpf_append_name(const tpf_entry *entry, buffer *out, texsim_error *error);

/* Walks the whole package: every descriptor, name and DDS header, and the room for their pixels. */
bool tpf_check(byte_span file, texsim_error *error);

#endif
